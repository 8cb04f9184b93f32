package dev.pintail.sdk.batch;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** Our types as an IPC stream's schema spells them. */
final class ArrowFields {
    private ArrowFields() {}

    /** Writes a schema and returns its offset. */
    static int schema(FlatBufferBuilder builder, List<Field> fields) {
        int[] offsets = fields.stream()
                .mapToInt(field -> field(builder, field, Role.VALUE))
                .toArray();
        return Schema.createSchema(builder, Endianness.Little, Schema.createFieldsVector(builder, offsets), 0, 0);
    }

    /** Whether a schema's columns, whatever their names, are laid out as these types are. */
    static boolean matches(Schema schema, List<DataType> types) {
        return schema.fieldsLength() == types.size()
                && IntStream.range(0, types.size()).allMatch(i -> matches(schema.fields(i), types.get(i)));
    }

    private static boolean matches(org.apache.arrow.flatbuf.Field field, DataType type) {
        List<Field> children = Layout.children(type);
        return field.typeType() == kind(type)
                && hasParameters(field, type)
                && field.childrenLength() == children.size()
                && IntStream.range(0, children.size())
                        .allMatch(
                                i -> matches(field.children(i), children.get(i).type()));
    }

    private static boolean hasParameters(org.apache.arrow.flatbuf.Field field, DataType type) {
        return switch (field.typeType()) {
            case Type.Int -> ((Int) field.type(new Int())).bitWidth() == bits(type);
            case Type.FloatingPoint -> ((FloatingPoint) field.type(new FloatingPoint())).precision() == precision(type);
            case Type.Decimal -> {
                Decimal decimal = (Decimal) field.type(new Decimal());
                yield decimal.bitWidth() == bits(type) && decimal.scale() == ((DecimalType) type.stored()).scale();
            }
            case Type.Date -> ((Date) field.type(new Date())).unit() == DateUnit.DAY;
            case Type.Timestamp -> ((Timestamp) field.type(new Timestamp())).unit() == TimeUnit.MICROSECOND;
            default -> true;
        };
    }

    private static int field(FlatBufferBuilder builder, Field field, Role role) {
        List<Field> children = Layout.children(field.type());
        int[] offsets = new int[children.size()];
        for (int i = 0; i < offsets.length; i++) {
            Role inner = role == Role.ENTRIES && i == 0 ? Role.KEY : Role.VALUE;
            offsets[i] = field(builder, children.get(i), field.type() instanceof MapType ? Role.ENTRIES : inner);
        }
        return org.apache.arrow.flatbuf.Field.createField(
                builder,
                builder.createString(field.name()),
                role == Role.VALUE,
                kind(field.type()),
                parameters(builder, field.type()),
                0,
                org.apache.arrow.flatbuf.Field.createChildrenVector(builder, offsets),
                0);
    }

    private static byte kind(DataType type) {
        return switch (Layout.of(type)) {
            case BIT -> Type.Bool;
            case INT8, INT16, INT32 -> type == Primitive.DATE ? Type.Date : Type.Int;
            case INT64 -> type == Primitive.TIMESTAMP || type == Primitive.TIMESTAMP_NTZ ? Type.Timestamp : Type.Int;
            case FLOAT, DOUBLE -> Type.FloatingPoint;
            case DECIMAL -> Type.Decimal;
            case BYTES -> type.stored() == Primitive.STRING ? Type.Utf8 : Type.Binary;
            case LIST -> type instanceof MapType ? Type.Map : Type.List;
            case STRUCT -> Type.Struct_;
        };
    }

    private static int parameters(FlatBufferBuilder builder, DataType type) {
        return switch (kind(type)) {
            case Type.Int -> Int.createInt(builder, bits(type), true);
            case Type.FloatingPoint -> FloatingPoint.createFloatingPoint(builder, precision(type));
            case Type.Decimal -> {
                DecimalType decimal = (DecimalType) type.stored();
                yield Decimal.createDecimal(builder, decimal.precision(), decimal.scale(), bits(type));
            }
            case Type.Date -> Date.createDate(builder, DateUnit.DAY);
            case Type.Timestamp ->
                Timestamp.createTimestamp(
                        builder, TimeUnit.MICROSECOND, type == Primitive.TIMESTAMP ? builder.createString("UTC") : 0);
            default -> {
                builder.startTable(0);
                yield builder.endTable();
            }
        };
    }

    private static int bits(DataType type) {
        return Layout.of(type).width * Byte.SIZE;
    }

    private static short precision(DataType type) {
        return type == Primitive.FLOAT ? Precision.SINGLE : Precision.DOUBLE;
    }

    /** Arrow requires that a map's entries and keys be declared never null. */
    private enum Role {
        VALUE,
        ENTRIES,
        KEY
    }
}
