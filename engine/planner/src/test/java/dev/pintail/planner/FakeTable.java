package dev.pintail.planner;

import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** A table of BIGINT columns, each running from zero up to its number of distinct values, in order across 100 splits. */
record FakeTable(String name, long rows, List<String> columns, List<Long> distinct) implements Table {
    private static final int SPLITS = 100;

    @Override
    public List<Field> schema() {
        return columns.stream()
                .map(column -> new Field(column, Primitive.BIGINT))
                .toList();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return new ColumnStatistics(
                Optional.of(values(column, 0, SPLITS)), OptionalLong.empty(), new DataSize(4 * rows), 8);
    }

    @Override
    public Scan scan(List<Integer> read) {
        return new Scan("parquet", Map.of(), schema(), read);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        DataSize size = new DataSize(4 * rows * columns.size());
        return IntStream.range(0, SPLITS)
                .filter(i ->
                        ranges.stream().allMatch(bound -> bound.range().overlaps(values(bound.column(), i, i + 1))))
                .mapToObj(i -> new Split(name, "1", size, i, i + 1, size.times(1.0 / SPLITS)))
                .toList();
    }

    private ValueRange values(int column, int fromSplit, int toSplit) {
        long count = distinct.get(column);
        return new ValueRange(
                BigDecimal.valueOf(count * fromSplit / SPLITS),
                BigDecimal.valueOf(Math.ceilDiv(count * toSplit, SPLITS) - 1));
    }
}
