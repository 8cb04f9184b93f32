package dev.pintail.sdk.batch;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.List;

/** How the values of a type lie in a vector's buffers. */
enum Layout {
    BIT(0),
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    FLOAT(4),
    DOUBLE(8),
    DECIMAL(16),
    /** Positions, then the bytes that they point into. */
    BYTES(4),
    /** Positions in the one child. */
    LIST(4),
    STRUCT(0);

    /** The bytes that each value takes in the buffer after the validity bitmap. */
    final int width;

    Layout(int width) {
        this.width = width;
    }

    static Layout of(DataType declared) {
        DataType type = declared.stored();
        if (!(type instanceof Primitive primitive)) {
            return type instanceof DecimalType ? DECIMAL : type instanceof StructType ? STRUCT : LIST;
        }
        return switch (primitive) {
            case BOOLEAN -> BIT;
            case TINYINT -> INT8;
            case SMALLINT -> INT16;
            case INT, DATE -> INT32;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case STRING, BINARY -> BYTES;
            default -> INT64;
        };
    }

    /** The child vectors of a type, by their names in Arrow. */
    static List<Field> children(DataType type) {
        if (type instanceof ArrayType array) {
            return List.of(new Field("element", array.element()));
        }
        if (type instanceof MapType map) {
            List<Field> entry = List.of(new Field("key", map.key()), new Field("value", map.value()));
            return List.of(new Field("entries", new StructType(entry)));
        }
        return type instanceof StructType struct ? struct.fields() : List.of();
    }

    /** How many buffers a vector has, with its validity bitmap. */
    int buffers() {
        return this == STRUCT ? 1 : this == BYTES ? 3 : 2;
    }
}
