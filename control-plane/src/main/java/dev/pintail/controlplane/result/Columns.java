package dev.pintail.controlplane.result;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.CalendarIntervalType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.NanoTimestampType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.protocol.type.TimeText;
import dev.pintail.protocol.type.TimeType;
import dev.pintail.protocol.type.VariantType;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.jspecify.annotations.Nullable;

/** Reads Arrow vectors as the types that the planner gave them. */
final class Columns {
    private final ZoneId zone;

    /** Instants are shown in this zone. */
    Columns(ZoneId zone) {
        this.zone = zone;
    }

    Column of(DataType type, ValueVector vector) {
        Column present = switch (type) {
            case Primitive primitive -> primitive(primitive, vector);
            case DecimalType _ -> decimal((DecimalVector) vector);
            case TimeType _ -> row -> TimeText.of(LocalTime.ofNanoOfDay(integer(vector, row)));
            case CalendarIntervalType _, VariantType _ -> primitive(Primitive.STRING, vector);
            case NanoTimestampType nano ->
                row -> text(NanoTimestampType.instant(((DecimalVector) vector).getObject(row)), nano.coarse());
            case ArrayType array -> array(array, (ListVector) vector);
            case MapType map -> map(map, (ListVector) vector);
            case StructType struct -> struct(struct, (StructVector) vector);
        };
        return row -> vector.isNull(row) ? null : present.value(row);
    }

    private Column primitive(Primitive type, ValueVector vector) {
        return switch (type) {
            case VOID -> row -> null;
            case BOOLEAN, FLOAT, DOUBLE, BINARY -> vector::getObject;
            case TINYINT, SMALLINT, INT, BIGINT -> row -> integer(vector, row);
            case STRING -> row -> new String(((VariableWidthFieldVector) vector).get(row), StandardCharsets.UTF_8);
            case DATE -> row -> SparkText.date(((DateDayVector) vector).get(row));
            case TIMESTAMP, TIMESTAMP_NTZ ->
                row -> text(Instant.EPOCH.plus(((TimeStampVector) vector).get(row), ChronoUnit.MICROS), type);
            default -> {
                IntervalFields fields = IntervalFields.of(type).orElseThrow();
                yield row -> fields.format(integer(vector, row));
            }
        };
    }

    private String text(Instant instant, Primitive type) {
        return TimeText.of(instant, type == Primitive.TIMESTAMP ? zone : ZoneOffset.UTC);
    }

    private static long integer(ValueVector vector, int row) {
        return ((BaseIntVector) vector).getValueAsLong(row);
    }

    private static Column decimal(DecimalVector vector) {
        return row -> {
            long offset = (long) row * DecimalVector.TYPE_WIDTH;
            long low = vector.getDataBuffer().getLong(offset);
            long high = vector.getDataBuffer().getLong(offset + Long.BYTES);
            // Most values fit in the low word, and printing those needs no BigInteger.
            return high == (low < 0 ? -1 : 0) ? BigDecimal.valueOf(low, vector.getScale()) : vector.getObject(row);
        };
    }

    private Column array(ArrayType type, ListVector vector) {
        Column elements = of(type.element(), vector.getDataVector());
        return row -> slice(elements, vector, row);
    }

    private Column map(MapType type, ListVector vector) {
        StructVector entries = (StructVector) vector.getDataVector();
        Column keys = of(type.key(), entries.getChildByOrdinal(0));
        Column values = of(type.value(), entries.getChildByOrdinal(1));
        return row -> new Column.Entries(slice(keys, vector, row), slice(values, vector, row));
    }

    private static List<@Nullable Object> slice(Column elements, ListVector vector, int row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int index = vector.getElementStartIndex(row); index < vector.getElementEndIndex(row); index++) {
            values.add(elements.value(index));
        }
        return values;
    }

    private Column struct(StructType type, StructVector vector) {
        List<String> names = DistinctNames.of(type.fields());
        List<Column> fields = IntStream.range(0, names.size())
                .mapToObj(position -> of(type.fields().get(position).type(), vector.getChildByOrdinal(position)))
                .toList();
        return row -> {
            List<@Nullable Object> values = new ArrayList<>();
            fields.forEach(field -> values.add(field.value(row)));
            return new Column.Struct(names, values);
        };
    }
}
