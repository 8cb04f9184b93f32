package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DataFrame's rows in groups. Each aggregation gives the keys, and then the aggregates. */
public final class GroupedData {
    private final DataFrame frame;
    private final List<Column> keys;
    private final List<Expression> grouping;
    private final @Nullable Pivot pivot;

    GroupedData(DataFrame frame, List<Column> keys, List<Expression> grouping) {
        this(frame, keys, grouping, null);
    }

    private GroupedData(DataFrame frame, List<Column> keys, List<Expression> grouping, @Nullable Pivot pivot) {
        this.frame = frame;
        this.keys = keys;
        this.grouping = grouping;
        this.pivot = pivot;
    }

    public DataFrame agg(Column aggregate, Column... more) {
        return aggregate(Arguments.of(aggregate, more));
    }

    /** Applies a function, such as {@code "max"}, to each column, in the map's order. */
    public DataFrame agg(Map<String, String> functionsByColumn) {
        return aggregate(functionsByColumn.entrySet().stream()
                .map(entry -> Column.call(entry.getValue(), functions.col(entry.getKey())))
                .toList());
    }

    /** The number of rows, in a column named {@code count}. */
    public DataFrame count() {
        return agg(functions.count("*").as("count"));
    }

    /** The sum of each of these columns or, if none is named, of each that holds numbers. The methods below are alike. */
    public DataFrame sum(String... columns) {
        return ofEach("sum", columns);
    }

    public DataFrame avg(String... columns) {
        return ofEach("avg", columns);
    }

    public DataFrame mean(String... columns) {
        return avg(columns);
    }

    public DataFrame min(String... columns) {
        return ofEach("min", columns);
    }

    public DataFrame max(String... columns) {
        return ofEach("max", columns);
    }

    /** Aggregates into a column for each value of this one, in order. A job finds the values, of which there may be 10,000. */
    public GroupedData pivot(Column column) {
        return pivot(() -> Pivot.onEachValue(frame, column));
    }

    public GroupedData pivot(String column) {
        return pivot(functions.col(column));
    }

    /** Aggregates into a column for each of these values, which needs no job. */
    public GroupedData pivot(Column column, List<? extends @Nullable Object> values) {
        return pivot(
                () -> Pivot.on(column, values, frame.runner().views().settings().timeZone()));
    }

    public GroupedData pivot(String column, List<? extends @Nullable Object> values) {
        return pivot(functions.col(column), values);
    }

    private GroupedData pivot(Supplier<Pivot> values) {
        if (pivot != null || !grouping.equals(keys.stream().map(Column::value).toList())) {
            throw Origins.mistake(ErrorCode.UNSUPPORTED, "pivot() must directly follow groupBy()");
        }
        return new GroupedData(frame, keys, grouping, values.get());
    }

    private DataFrame ofEach(String function, String... names) {
        Stream<Column> columns = names.length > 0
                ? Arrays.stream(names).map(functions::col)
                : IntStream.range(0, frame.schema().size())
                        .filter(position ->
                                Types.isNumber(frame.schema().get(position).type()))
                        .mapToObj(frame.columnsOf()::at);
        return aggregate(columns.map(column -> Column.call(function, column)).toList());
    }

    private DataFrame aggregate(List<Column> aggregates) {
        return pivot != null
                ? pivot.aggregate(frame, keys, aggregates)
                : frame.aggregate(
                        Stream.concat(keys.stream(), aggregates.stream())
                                .flatMap(column -> column.outputs().stream())
                                .toList(),
                        grouping);
    }
}
