package dev.pintail.protocol.type;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;

/** The type of a column. Every type admits null. In JSON a type is its Spark name, such as {@code decimal(15,2)}. */
public sealed interface DataType permits Primitive, DecimalType, ArrayType, MapType, StructType, CodedType {
    @JsonCreator
    static DataType parse(String name) {
        return new TypeNames(name).parse();
    }

    /** The name that Spark prints for this type. */
    @JsonValue
    String typeName();

    /** The type as which the kernel and Arrow hold this one's values. */
    default DataType stored() {
        return this;
    }
}
