package dev.pintail.protocol.type;

/** Any JSON value, held as the text that Spark shows for it: with no spaces, and each object's keys in order. */
public enum VariantType implements CodedType {
    VARIANT;

    @Override
    public DataType stored() {
        return Primitive.STRING;
    }

    @Override
    public String typeName() {
        return "variant";
    }
}
