package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.TimeText;
import dev.pintail.sdk.encoding.Row;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads aggregates over a column for each value of another. It aggregates by the keys and that column, and then picks each
 * cell from those rows, so any aggregate expression will do.
 */
record Pivot(Column column, List<Pivot.Value> values) {
    private static final int MAX_VALUES = 10_000;

    /** A value of the pivot column, and the name that it gives. */
    record Value(Column literal, String name) {}

    static Pivot on(Column column, List<? extends @Nullable Object> values, ZoneId zone) {
        return new Pivot(
                column,
                values.stream()
                        .map(value -> new Value(Column.of(value), nameOf(value, zone)))
                        .toList());
    }

    static Pivot onEachValue(DataFrame frame, Column column) {
        Column value = functions.col("value");
        List<Row> rows = frame.select(column.as("value"))
                .distinct()
                .select(value, value.cast(Primitive.STRING).as("name"))
                .orderBy(value)
                .take(MAX_VALUES + 1);
        if (rows.size() > MAX_VALUES) {
            throw Origins.mistake(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The pivot column has over " + MAX_VALUES + " values: list those that you want");
        }
        return new Pivot(
                column,
                rows.stream()
                        .map(row -> new Value(Column.of(row.get(0)), String.valueOf(row.get(1))))
                        .toList());
    }

    DataFrame aggregate(DataFrame frame, List<Column> keys, List<Column> aggregates) {
        List<Expression> outputs = new ArrayList<>();
        Stream.concat(keys.stream(), Stream.concat(Stream.of(column), aggregates.stream()))
                .forEach(output -> outputs.addAll(output.outputs()));
        DataFrame cells = frame.aggregate(
                outputs,
                Stream.concat(keys.stream(), Stream.of(column))
                        .map(Column::value)
                        .distinct()
                        .toList());
        FrameColumns columns = cells.columnsOf();
        List<Field> fields =
                cells.schema().subList(keys.size() + 1, cells.schema().size());
        // Spark leaves a cell with no rows null if every aggregate is a number or a boolean, and else aggregates no
        // rows.
        boolean leftNull =
                fields.stream().map(Field::type).allMatch(type -> Types.isNumber(type) || type == Primitive.BOOLEAN);
        List<Expression> cellKeys = columns.all().subList(0, keys.size());
        List<Expression> spread = new ArrayList<>(cellKeys);
        for (Value value : values) {
            Expression matches =
                    columns.at(keys.size()).eqNullSafe(value.literal()).value();
            for (int index = 0; index < aggregates.size(); index++) {
                Column cell = new Column(new Expression.Call(
                        "first", List.of(columns.at(keys.size() + 1 + index).value()), false, matches, null));
                String name = aggregates.size() == 1
                        ? value.name()
                        : value.name() + "_" + fields.get(index).name();
                spread.addAll((leftNull ? cell : orOfNoRows(cell, aggregates.get(index)))
                        .as(name)
                        .outputs());
            }
        }
        return cells.aggregate(spread, cellKeys);
    }

    private static Column orOfNoRows(Column cell, Column aggregate) {
        return switch (aggregate.value() instanceof Expression.Call call ? call.function() : "") {
            case "count", "count_if", "approx_count_distinct" -> functions.coalesce(cell, Column.of(0L));
            case "collect_list", "collect_set" -> functions.coalesce(cell, functions.array());
            default -> cell;
        };
    }

    private static String nameOf(@Nullable Object value, ZoneId zone) {
        if (Column.of(value).outputs().get(0) instanceof Expression.Named named) {
            return named.name();
        }
        if (Column.of(value).value() instanceof Expression.Literal literal) {
            String text = String.valueOf(literal.value());
            if (literal.type() == Primitive.TIMESTAMP) {
                return TimeText.of(Instant.parse(text), zone);
            }
            return literal.type() == Primitive.TIMESTAMP_NTZ ? TimeText.of(LocalDateTime.parse(text)) : text;
        }
        throw Origins.mistake(ErrorCode.INVALID_QUERY, "A pivot value must be a literal, or be named with as()");
    }
}
