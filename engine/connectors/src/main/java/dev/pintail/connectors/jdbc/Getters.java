package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.RowReader;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes values from results, in the form that {@link RowReader} describes. */
final class Getters {
    private static final int LAST_YEAR = 294_246;

    private Getters() {}

    /** What it gives for a null has no meaning. */
    @FunctionalInterface
    interface Getter {
        @Nullable
        Object get(ResultSet row, int position) throws SQLException;

        default @Nullable Object getOrNull(ResultSet row, int position) throws SQLException {
            Object value = get(row, position);
            return row.wasNull() ? null : value;
        }
    }

    static Getter of(Column column) {
        return of(column, column.field().type());
    }

    private static Getter of(Column column, DataType type) {
        return switch (type) {
            case Primitive.BOOLEAN -> ResultSet::getBoolean;
            case Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT -> ResultSet::getLong;
            case Primitive.FLOAT -> (row, position) -> (double) row.getFloat(position);
            case Primitive.DOUBLE -> ResultSet::getDouble;
            case Primitive.BINARY -> ResultSet::getBytes;
            case Primitive.DATE ->
                as(LocalDate.class, date -> finite(column, date).toEpochDay());
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> timestamp(column);
            case DecimalType decimal -> as(String.class, text -> decimal(column, text, decimal), ResultSet::getString);
            case ArrayType array -> {
                Getter element = of(column, array.element());
                yield (row, position) -> elements(column, row.getArray(position), element);
            }
            default -> as(String.class, text -> text.getBytes(StandardCharsets.UTF_8), ResultSet::getString);
        };
    }

    private static Getter timestamp(Column column) {
        return switch (column.stored()) {
            case "time" ->
                as(LocalTime.class, time -> micros(time.atDate(LocalDate.EPOCH).toInstant(ZoneOffset.UTC)));
            case "timetz" ->
                as(OffsetTime.class, time -> micros(time.atDate(LocalDate.EPOCH).toInstant()));
            default ->
                as(OffsetDateTime.class, time -> {
                    finite(column, time.toLocalDate());
                    return micros(time.toInstant());
                });
        };
    }

    private static <T> Getter as(Class<T> type, Function<T, Object> convert) {
        return as(type, convert, (row, position) -> row.getObject(position, type));
    }

    private static <T> Getter as(Class<T> type, Function<T, Object> convert, Getter raw) {
        return (row, position) -> {
            Object value = raw.get(row, position);
            return value == null ? null : convert.apply(type.cast(value));
        };
    }

    private static @Nullable Object elements(Column column, @Nullable Array array, Getter element) throws SQLException {
        if (array == null) {
            return null;
        }
        List<@Nullable Object> elements = new ArrayList<>();
        try (ResultSet items = array.getResultSet()) {
            while (items.next()) {
                if (elements.isEmpty() && items.getMetaData().getColumnType(2) == java.sql.Types.ARRAY) {
                    throw new PintailException(
                            ErrorCode.UNSUPPORTED,
                            "The column '" + column.field().name()
                                    + "' holds an array of several dimensions, which is not supported. Cast it to text in the option 'query'");
                }
                elements.add(element.getOrNull(items, 2));
            }
        }
        return elements.toArray();
    }

    private static BigDecimal decimal(Column column, String text, DecimalType type) {
        if (Character.isDigit(text.charAt(text.length() - 1))) {
            BigDecimal rounded = new BigDecimal(text).setScale(type.scale(), RoundingMode.HALF_UP);
            if (rounded.precision() <= type.precision()) {
                return rounded;
            }
        }
        throw unfit(column, text);
    }

    private static LocalDate finite(Column column, LocalDate date) {
        if (Math.abs(date.getYear()) > LAST_YEAR) {
            throw unfit(column, "infinity, or a time after the year " + LAST_YEAR);
        }
        return date;
    }

    private static long micros(Instant time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time);
    }

    private static PintailException unfit(Column column, String value) {
        return new PintailException(
                ErrorCode.INVALID_VALUE,
                "The column '%s' holds %s, which does not fit the type %s. Change it in the option 'query'"
                        .formatted(
                                column.field().name(),
                                value,
                                column.field().type().typeName()));
    }
}
