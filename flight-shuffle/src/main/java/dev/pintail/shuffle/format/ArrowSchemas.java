package dev.pintail.shuffle.format;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * The Arrow form of a shuffle's columns. A column of decimals of up to 18 digits is shuffled in 64 bits, which is half
 * of what the kernel exports and exactly what it computes with.
 */
public final class ArrowSchemas {
    private static final int NARROW_PRECISION = 18;

    private ArrowSchemas() {}

    /** The columns as the kernel exports them, with every decimal in 128 bits. */
    public static Schema exported(List<DataType> types) {
        return schema(types, decimal -> arrowType(decimal));
    }

    /** The columns as they are shuffled. */
    public static Schema shuffled(List<DataType> types) {
        return schema(types, decimal -> new ArrowType.Decimal(decimal.precision(), decimal.scale(), Long.SIZE));
    }

    /** The buffers of {@link #shuffled} as Arrow Java can load them: it has no vector for 64-bit decimals. */
    public static Schema loadable(List<DataType> types) {
        return schema(types, _ -> new ArrowType.Int(Long.SIZE, true));
    }

    /** Whether a column of this type is narrowed to 64 bits. */
    public static boolean isNarrowed(DataType type) {
        return type instanceof DecimalType decimal && decimal.precision() <= NARROW_PRECISION;
    }

    /** Whether two lists of columns have the same types all the way down, whatever their names. */
    public static boolean sameTypes(List<Field> left, List<Field> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size())
                        .allMatch(i -> left.get(i).getType().equals(right.get(i).getType())
                                && sameTypes(
                                        left.get(i).getChildren(), right.get(i).getChildren()));
    }

    private static Schema schema(List<DataType> types, Function<DecimalType, ArrowType> narrowed) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : types) {
            String name = KernelSql.column(fields.size());
            fields.add(isNarrowed(type) ? Field.nullable(name, narrowed.apply((DecimalType) type)) : field(name, type));
        }
        return new Schema(fields);
    }

    private static Field field(String name, DataType type) {
        return new Field(name, FieldType.nullable(arrowType(type)), children(type));
    }

    private static List<Field> children(DataType type) {
        return switch (type) {
            case Primitive _, DecimalType _, CodedType _ -> List.of();
            case ArrayType array -> List.of(field("element", array.element()));
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> field(field.name(), field.type()))
                        .toList();
            case MapType map -> {
                Field key = new Field("key", FieldType.notNullable(arrowType(map.key())), children(map.key()));
                List<Field> entry = List.of(key, field("value", map.value()));
                yield List.of(new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), entry));
            }
        };
    }

    /** The type as the kernel exports it. */
    public static ArrowType arrowType(DataType type) {
        return switch (type) {
            case DecimalType decimal -> new ArrowType.Decimal(decimal.precision(), decimal.scale(), 128);
            case CodedType coded -> arrowType(coded.stored());
            case ArrayType _ -> ArrowType.List.INSTANCE;
            case MapType _ -> new ArrowType.Map(false);
            case StructType _ -> ArrowType.Struct.INSTANCE;
            case Primitive primitive ->
                switch (primitive) {
                    case BOOLEAN -> ArrowType.Bool.INSTANCE;
                    case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
                    case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
                    case INT -> new ArrowType.Int(Integer.SIZE, true);
                    case BIGINT -> new ArrowType.Int(Long.SIZE, true);
                    case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
                    case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
                    case STRING -> ArrowType.Utf8.INSTANCE;
                    case BINARY -> ArrowType.Binary.INSTANCE;
                    case DATE -> new ArrowType.Date(DateUnit.DAY);
                    case TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, "UTC");
                    case TIMESTAMP_NTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
                    default -> arrowType(type.stored());
                };
        };
    }
}
