package dev.pintail.connectors.jdbc;

import com.google.common.primitives.Longs;
import dev.pintail.protocol.table.RowFilter;
import dev.pintail.protocol.type.Primitive;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes as much of a filter as PostgreSQL is sure to pass the same rows by. Its order of text follows a collation, and it
 * has floats, chars and long numerics otherwise than as they are read, so those tests are left out.
 */
record Pushdown(List<Column> columns) {
    private static final int MOST_VALUES = 10_000;
    private static final Pattern UUID_TEXT = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final Pattern FOUR_DIGIT_YEAR = Pattern.compile("(?!0000)\\d{4}-.*");

    /** Passes every row that the filter does, and perhaps others. */
    Condition of(RowFilter filter) {
        Condition condition = switch (filter) {
            case RowFilter.All(List<RowFilter> parts) ->
                Condition.all(parts.stream().map(this::of).toList());
            case RowFilter.Any(List<RowFilter> parts) ->
                Condition.any(parts.stream().map(this::of).toList());
            case RowFilter.Null(int column) -> Condition.isNull(columns.get(column));
            case RowFilter.NotNull(int column) -> Condition.isNotNull(columns.get(column));
            case RowFilter.Comparison(int column, String operator, String value) ->
                comparison(columns.get(column), operator, value);
        };
        return condition.values().size() > MOST_VALUES ? Condition.ALWAYS : condition;
    }

    private static Condition comparison(Column column, String operator, String value) {
        if (column.field().type() == Primitive.STRING) {
            boolean sure = switch (column.stored()) {
                case "text", "varchar" -> value.indexOf('\0') < 0;
                case "uuid" -> UUID_TEXT.matcher(value).matches();
                default -> false;
            };
            return sure && operator.equals("=")
                    ? Condition.compare(column, operator, value, column.stored())
                    : Condition.ALWAYS;
        }
        if (!column.exact()) {
            return Condition.ALWAYS;
        }
        return switch (column.field().type()) {
            case Primitive.BOOLEAN -> Condition.compare(column, operator, value, "boolean");
            case Primitive.DATE ->
                time(
                        column,
                        operator,
                        LocalDate.ofEpochDay(Long.parseLong(value)).toString());
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> time(column, operator, value);
            // An index on integers does not serve a comparison with a numeric.
            default -> Condition.compare(column, operator, value, Longs.tryParse(value) == null ? "numeric" : "bigint");
        };
    }

    private static Condition time(Column column, String operator, String value) {
        return FOUR_DIGIT_YEAR.matcher(value).matches()
                ? Condition.compare(column, operator, value, column.stored())
                : Condition.ALWAYS;
    }
}
