package dev.pintail.tables.read;

import dev.pintail.protocol.table.RowFilter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.DateTimeUtil;

/** Turns what a query needs of a table into a filter by which Iceberg skips manifests and files. It may keep more. */
record Filters(Schema schema) {
    Expression of(RowFilter filter) {
        return switch (filter) {
            case RowFilter.All(List<RowFilter> all) ->
                all.isEmpty() ? Expressions.alwaysTrue() : joined(all, Expressions::and);
            case RowFilter.Any(List<RowFilter> any) ->
                any.isEmpty() ? Expressions.alwaysTrue() : joined(any, Expressions::or);
            case RowFilter.Null(int position) -> on(position, column -> Expressions.isNull(column.name()));
            case RowFilter.NotNull(int position) -> on(position, column -> Expressions.notNull(column.name()));
            case RowFilter.Comparison(int position, String operator, String text) ->
                on(
                        position,
                        column -> value(column.type(), text)
                                .map(value -> compared(column.name(), operator, value))
                                .orElse(Expressions.alwaysTrue()));
        };
    }

    /** Halving keeps a long list within the stack of Iceberg's visitors. */
    private Expression joined(List<RowFilter> filters, BinaryOperator<Expression> join) {
        int half = filters.size() / 2;
        return half == 0
                ? of(filters.getFirst())
                : join.apply(
                        joined(filters.subList(0, half), join), joined(filters.subList(half, filters.size()), join));
    }

    private Expression on(int position, Function<Types.NestedField, Expression> test) {
        return position < schema.columns().size()
                        && schema.columns().get(position).type().isPrimitiveType()
                ? test.apply(schema.columns().get(position))
                : Expressions.alwaysTrue();
    }

    private static Expression compared(String column, String operator, Object value) {
        return switch (operator) {
            case "=" -> Expressions.equal(column, value);
            case "<" -> Expressions.lessThan(column, value);
            case "<=" -> Expressions.lessThanOrEqual(column, value);
            case ">" -> Expressions.greaterThan(column, value);
            case ">=" -> Expressions.greaterThanOrEqual(column, value);
            default -> Expressions.notEqual(column, value);
        };
    }

    /** Nothing, unless the type holds the value exactly, and far enough from its ends for a transform not to overflow. */
    private static Optional<Object> value(Type type, String text) {
        try {
            return switch (type) {
                case Types.StringType _ -> Optional.of(text);
                case Types.BooleanType _ ->
                    Optional.<Object>ofNullable(
                            Map.of("true", true, "false", false).get(text));
                case Types.TimestampType _ -> Optional.of(DateTimeUtil.microsFromInstant(Instant.parse(text)));
                case Types.DecimalType decimal -> Optional.of(new BigDecimal(text).setScale(decimal.scale()));
                case Types.IntegerType _, Types.DateType _ ->
                    Optional.of(Math.multiplyExact(new BigDecimal(text).intValueExact(), 2) / 2);
                case Types.LongType _ -> Optional.of(Math.multiplyExact(new BigDecimal(text).longValueExact(), 2L) / 2);
                default -> Optional.empty();
            };
        } catch (ArithmeticException | NumberFormatException | DateTimeParseException inexact) {
            return Optional.empty();
        }
    }
}
