package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Drops, fills and replaces a DataFrame's values. Null and NaN are missing. To name no columns is to mean all of them. */
public final class MissingValues {
    private final DataFrame frame;
    private final FrameColumns columns;

    MissingValues(DataFrame frame) {
        this.frame = frame;
        this.columns = frame.columnsOf();
    }

    /** Drops the rows in which any value is missing. */
    public DataFrame drop() {
        return drop("any");
    }

    public DataFrame drop(String[] names) {
        return drop("any", names);
    }

    /** Drops the rows in which {@code "any"} or {@code "all"} of these columns are missing. */
    public DataFrame drop(String how, String... names) {
        Stream<Column> present = positions(names).stream().map(position -> functions.not(missing(position)));
        return frame.filter(
                switch (how.toLowerCase(Locale.ROOT)) {
                    case "any" -> present.reduce(Column::and).orElseThrow();
                    case "all" -> present.reduce(Column::or).orElseThrow();
                    default ->
                        throw Origins.mistake(
                                ErrorCode.INVALID_REQUEST, "drop() takes 'any' or 'all', not '" + how + "'");
                });
    }

    /** Drops the rows in which fewer than this many of these columns have a value. */
    public DataFrame drop(int minPresent, String... names) {
        return frame.filter(positions(names).stream()
                .map(position -> functions.when(missing(position), 0).otherwise(1))
                .reduce(Column::plus)
                .orElseThrow()
                .geq(minPresent));
    }

    /** Fills those of these columns that hold the value's kind: numbers, strings or booleans. */
    public DataFrame fill(Object value, String... names) {
        Map<Integer, Column> filled = new HashMap<>();
        positions(names).stream()
                .filter(position -> suits(value, position))
                .forEach(position -> filled.put(position, filled(position, value)));
        return replacing(filled);
    }

    /** Fills each named column with its value, cast to the column's type. */
    public DataFrame fill(Map<String, ?> values) {
        Map<Integer, Column> filled = new HashMap<>();
        values.forEach((name, value) ->
                positions(name).forEach(position -> filled.put(position, filled(position, value))));
        return replacing(filled);
    }

    /** Replaces values in a column or, given {@code "*"}, in each that holds their kind. */
    public DataFrame replace(String name, Map<?, ? extends @Nullable Object> replacements) {
        return replace(name.equals("*") ? new String[0] : new String[] {name}, replacements);
    }

    public DataFrame replace(String[] names, Map<?, ? extends @Nullable Object> replacements) {
        Map<Integer, Column> replaced = new HashMap<>();
        for (int position : positions(names)) {
            List<Column> branches = new ArrayList<>();
            replacements.forEach((old, replacement) -> {
                if (suits(old, position)) {
                    branches.add(columns.at(position).equalTo(old));
                    branches.add(Column.of(replacement).cast(type(position)));
                }
            });
            if (!branches.isEmpty()) {
                replaced.put(position, Column.call("when", branches.toArray()).otherwise(columns.at(position)));
            }
        }
        return replacing(replaced);
    }

    private Column missing(int position) {
        Column column = columns.at(position);
        return Types.isFloatingPoint(type(position)) ? column.isNull().or(column.isNaN()) : column.isNull();
    }

    private Column filled(int position, Object value) {
        return functions
                .when(missing(position), Column.of(value).cast(type(position)))
                .otherwise(columns.at(position));
    }

    private boolean suits(Object value, int position) {
        if (value instanceof Number) {
            return Types.isNumber(type(position));
        }
        return Column.of(value).value() instanceof Expression.Literal literal
                && literal.type().equals(type(position));
    }

    private DataFrame replacing(Map<Integer, Column> values) {
        List<Expression> outputs = new ArrayList<>(columns.all());
        values.forEach((position, value) -> outputs.set(
                position,
                new Expression.Named(value.value(), frame.schema().get(position).name())));
        return frame.project(outputs);
    }

    private List<Integer> positions(String... names) {

        return names.length == 0
                ? IntStream.range(0, frame.schema().size()).boxed().toList()
                : Arrays.stream(names)
                        .flatMap(name -> columns.resolve(name).stream())
                        .toList();
    }

    private DataType type(int position) {
        return frame.schema().get(position).type();
    }
}
