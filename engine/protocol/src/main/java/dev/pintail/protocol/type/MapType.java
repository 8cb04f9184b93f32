package dev.pintail.protocol.type;

/** Values by distinct, non-null keys. */
public record MapType(DataType key, DataType value) implements DataType {
    @Override
    public String typeName() {
        return "map<" + key.typeName() + "," + value.typeName() + ">";
    }
}
