package dev.pintail.protocol.type;

/** An ordered list of values. */
public record ArrayType(DataType element) implements DataType {
    @Override
    public String typeName() {
        return "array<" + element.typeName() + ">";
    }
}
