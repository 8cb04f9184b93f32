package dev.pintail.sdk;

import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The statistics of {@link DataFrame#describe}, which one pass computes. */
final class Summary {
    private static final List<String> STATISTICS = List.of("count", "mean", "stddev", "min", "max");

    private Summary() {}

    static DataFrame of(DataFrame frame) {
        List<Field> schema = frame.schema();
        List<Integer> described = IntStream.range(0, schema.size())
                .filter(position -> Types.isNumber(schema.get(position).type())
                        || schema.get(position).type() == Primitive.STRING)
                .boxed()
                .toList();
        // The count of all rows makes this an aggregation even if no column is described.
        List<Column> statistics = new ArrayList<>(List.of(functions.count("*")));
        described.forEach(position -> statistics.add(
                statistics(frame.columnsOf().at(position), schema.get(position).type())));
        DataFrame totals = frame.select(statistics.toArray(Column[]::new));
        Column names = functions.array(STATISTICS.stream().map(Column::of).toArray(Column[]::new));
        DataFrame rows = totals.select(functions.posexplode(names), functions.col("*"));
        Column position = rows.columnsOf().at(0);
        List<Column> outputs = new ArrayList<>(List.of(rows.columnsOf().at(1).as("summary")));
        for (int index = 0; index < described.size(); index++) {
            outputs.add(totals.columnsOf()
                    .at(index + 1)
                    .getItem(position)
                    .as(schema.get(described.get(index)).name()));
        }
        return rows.select(outputs.toArray(Column[]::new)).orderBy(position);
    }

    private static Column statistics(Column column, DataType type) {
        Column number = type == Primitive.STRING ? column.try_cast("double") : column;
        return functions.array(Stream.of(
                        functions.count(column),
                        functions.avg(number),
                        functions.stddev(number),
                        functions.min(column),
                        functions.max(column))
                .map(statistic -> statistic.cast(Primitive.STRING))
                .toArray(Column[]::new));
    }
}
