package dev.pintail.connectors.orc;

import dev.pintail.connectors.decoded.JulianDays;
import dev.pintail.connectors.decoded.SparkTypes;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.Location;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Makes the columns of one file's types. */
record OrcColumns(Location file, Calendar calendar) {
    enum Calendar {
        GREGORIAN,
        HYBRID
    }

    static List<Field> fields(TypeDescription struct, List<OrcColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(field -> new Field(
                        struct.getFieldNames().get(field), columns.get(field).type()))
                .toList();
    }

    OrcColumn of(TypeDescription type) {
        return of(type, 1);
    }

    private OrcColumn of(TypeDescription type, int depth) {
        if (depth > Schemas.MAX_DEPTH) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The types of " + file + " are nested over " + Schemas.MAX_DEPTH + " deep");
        }
        List<OrcColumn> children = Stream.ofNullable(type.getChildren())
                .flatMap(List::stream)
                .map(child -> of(child, depth + 1))
                .toList();
        String note = type.getAttributeValue(SparkTypes.NOTE);
        return switch (type.getCategory()) {
            case BOOLEAN ->
                new OrcColumn(Primitive.BOOLEAN, (vector, row) -> ((LongColumnVector) vector).vector[row] != 0);
            case BYTE -> count(Primitive.TINYINT);
            case SHORT -> count(Primitive.SMALLINT);
            case INT -> count(SparkTypes.interval(note).orElse(Primitive.INT));
            case LONG ->
                count(SparkTypes.interval(note)
                        .orElse(
                                Primitive.TIMESTAMP_NTZ.typeName().equals(note)
                                        ? Primitive.TIMESTAMP_NTZ
                                        : Primitive.BIGINT));
            case DATE -> count(Primitive.DATE, day -> calendar == Calendar.HYBRID ? JulianDays.day(day) : day);
            case FLOAT -> new OrcColumn(Primitive.FLOAT, OrcColumns::fraction);
            case DOUBLE -> new OrcColumn(Primitive.DOUBLE, OrcColumns::fraction);
            case STRING, VARCHAR -> new OrcColumn(Primitive.STRING, OrcColumns::bytes);
            case CHAR ->
                new OrcColumn(
                        Primitive.STRING,
                        depth == 1 ? OrcColumns::bytes : (vector, row) -> unpadded((byte[]) bytes(vector, row), type));
            case BINARY -> new OrcColumn(Primitive.BINARY, OrcColumns::bytes);
            case TIMESTAMP, TIMESTAMP_INSTANT -> new OrcColumn(Primitive.TIMESTAMP, this::micros);
            case DECIMAL -> new OrcColumn(new DecimalType(type.getPrecision(), type.getScale()), OrcColumns::decimal);
            case LIST ->
                new OrcColumn(
                        new ArrayType(children.getFirst().type()),
                        (vector, row) -> items(
                                vector,
                                row,
                                item -> children.getFirst().value(((ListColumnVector) vector).child, item)));
            case MAP ->
                new OrcColumn(
                        new MapType(
                                children.getFirst().type(), children.getLast().type()),
                        (vector, row) -> items(vector, row, entry -> new @Nullable Object[] {
                            Objects.requireNonNull(
                                    children.getFirst().value(((MapColumnVector) vector).keys, entry),
                                    "a map has a null key"),
                            children.getLast().value(((MapColumnVector) vector).values, entry)
                        }));
            case STRUCT ->
                children.isEmpty()
                        ? refuse(type)
                        : new OrcColumn(new StructType(fields(type, children)), (vector, row) -> {
                            @Nullable Object[] fields = new Object[children.size()];
                            Arrays.setAll(
                                    fields,
                                    field -> children.get(field)
                                            .value(((StructColumnVector) vector).fields[field], row));
                            return fields;
                        });
            default -> refuse(type);
        };
    }

    private OrcColumn refuse(TypeDescription type) {
        throw new PintailException(
                ErrorCode.UNSUPPORTED, file + " has a column of type " + type + ", which is not supported");
    }

    private static OrcColumn count(DataType type) {
        long unit = SparkTypes.unit(type);
        return count(type, value -> value / unit);
    }

    private static OrcColumn count(DataType type, LongUnaryOperator convert) {
        return new OrcColumn(type, (vector, row) -> convert.applyAsLong(((LongColumnVector) vector).vector[row]));
    }

    private static Object fraction(ColumnVector vector, int row) {
        return ((DoubleColumnVector) vector).vector[row];
    }

    private static Object bytes(ColumnVector vector, int row) {
        BytesColumnVector values = (BytesColumnVector) vector;
        return values.length[row] == 0
                ? new byte[0]
                : Arrays.copyOfRange(values.vector[row], values.start[row], values.start[row] + values.length[row]);
    }

    /** Spark pads a char and what it is compared with. Only a whole column can have a length here. */
    private byte[] unpadded(byte[] value, TypeDescription type) {
        if (new String(value, StandardCharsets.UTF_8).codePoints().count() < type.getMaxLength()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    file + " has a " + type
                            + " within a column, whose values are padded with spaces, which is not supported");
        }
        return value;
    }

    private static Object decimal(ColumnVector vector, int row) {
        return vector instanceof Decimal64ColumnVector narrow
                ? BigDecimal.valueOf(narrow.vector[row], narrow.scale)
                : ((DecimalColumnVector) vector).vector[row].getHiveDecimal().bigDecimalValue();
    }

    private Object micros(ColumnVector vector, int row) {
        TimestampColumnVector times = (TimestampColumnVector) vector;
        long micros = Math.multiplyExact(Math.floorDiv(times.time[row], 1000), 1_000_000) + times.nanos[row] / 1000;
        return calendar == Calendar.HYBRID ? JulianDays.micros(micros) : micros;
    }

    private static @Nullable Object[] items(ColumnVector vector, int row, IntFunction<@Nullable Object> item) {
        MultiValuedColumnVector lists = (MultiValuedColumnVector) vector;
        @Nullable Object[] items = new Object[Math.toIntExact(lists.lengths[row])];
        Arrays.setAll(items, position -> item.apply(Math.toIntExact(lists.offsets[row] + position)));
        return items;
    }
}
