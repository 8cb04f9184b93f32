package dev.pintail.connectors.jdbc;

import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test that the database makes, with a value for each of its question marks. */
record Condition(String sql, List<String> values) {
    static final Condition ALWAYS = new Condition("true", List.of());

    private static final BigDecimal FIRST_DAY =
            BigDecimal.valueOf(LocalDate.of(1, 1, 1).toEpochDay());
    private static final BigDecimal LAST_DAY =
            BigDecimal.valueOf(LocalDate.of(9999, 12, 31).toEpochDay());

    /** Takes PostgreSQL's name for the type that the value is read as. */
    static Condition compare(Column column, String operator, String value, String type) {
        return new Condition(
                Link.quote(column.field().name()) + " " + operator + " CAST(? AS " + type + ")", List.of(value));
    }

    /** Passes every row whose value is within the range, and perhaps others. */
    static Condition within(Column column, ValueRange range) {
        return bound(column, ">=", range.min()).and(bound(column, "<=", range.max()));
    }

    Condition and(Condition other) {
        if (equals(ALWAYS) || other.equals(ALWAYS)) {
            return equals(ALWAYS) ? other : this;
        }
        // A user's predicate may end in a comment.
        return new Condition(
                "(" + sql + "\n) AND (" + other.sql + "\n)",
                Stream.concat(values.stream(), other.values.stream()).toList());
    }

    Condition orNull(Column column) {
        return new Condition(sql + " OR " + Link.quote(column.field().name()) + " IS NULL", values);
    }

    private static Condition bound(Column column, String operator, @Nullable BigDecimal value) {
        if (value == null || !column.exact()) {
            return ALWAYS;
        }
        return switch (column.field().type()) {
            case Primitive.DATE ->
                value.compareTo(FIRST_DAY) < 0 || value.compareTo(LAST_DAY) > 0
                        ? ALWAYS
                        : compare(
                                column,
                                operator,
                                LocalDate.ofEpochDay(value.longValue()).toString(),
                                "date");
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> ALWAYS;
            // An index on integers does not serve a comparison with a numeric.

            default ->
                compare(
                        column,
                        operator,
                        value.toPlainString(),
                        value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE ? "bigint" : "numeric");
        };
    }
}
