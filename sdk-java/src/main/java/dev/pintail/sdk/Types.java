package dev.pintail.sdk;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.util.Set;

/** Families of column types. */
final class Types {
    private static final Set<DataType> INTEGERS =
            Set.of(Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT);

    private Types() {}

    static boolean isFloatingPoint(DataType type) {
        return type == Primitive.FLOAT || type == Primitive.DOUBLE;
    }

    static boolean isNumber(DataType type) {
        return INTEGERS.contains(type) || isFloatingPoint(type) || type instanceof DecimalType;
    }
}
