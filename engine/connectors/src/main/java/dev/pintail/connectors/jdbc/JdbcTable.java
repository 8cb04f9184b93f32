package dev.pintail.connectors.jdbc;

import dev.pintail.connectors.format.Schemas;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Jdbc;
import dev.pintail.protocol.table.RowFilter;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A table or query of a database. A split is a partition, and its version is the condition that selects its rows. */
record JdbcTable(Map<String, String> options, List<Column> columns, long rows, List<Condition> partitions)
        implements Table {
    static Condition condition(Split split) {
        return Json.read(split.version(), Condition.class);
    }

    static Split split(Condition condition, DataSize size) {
        return new Split("", Json.write(condition), size, 0, 0, size);
    }

    @Override
    public List<Field> schema() {
        return columns.stream().map(Column::field).toList();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        double width = Schemas.width(columns.get(column).field().type());
        return new ColumnStatistics(Optional.empty(), OptionalLong.empty(), new DataSize(rows).times(width), width);
    }

    @Override
    public OptionalInt charLength(int column) {
        return IntStream.of(columns.get(column).characters())
                .filter(length -> length > 0)
                .findFirst();
    }

    @Override
    public boolean partitioned() {
        return partitions.size() > 1;
    }

    @Override
    public boolean repeatable() {
        return false;
    }

    @Override
    public Scan scan(List<Integer> read) {
        return new Scan(Jdbc.FORMAT, options, schema(), read);
    }

    /** The task tests each row again, so the database need only be sure to keep those that pass. */
    @Override
    public Optional<Table> narrowed(Supplier<RowFilter> filter) {
        if (Read.options(options).choice("pushDownPredicate", "true", "false").equals("false")) {
            return Optional.empty();
        }
        Condition pushed = new Pushdown(columns).of(filter.get());
        return Optional.of(new JdbcTable(
                options,
                columns,
                rows,
                partitions.stream()
                        .map(partition -> Condition.all(List.of(partition, pushed)))
                        .toList()));
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        DataSize size = IntStream.range(0, columns.size())
                .mapToObj(column -> statistics(column).storedSize())
                .reduce(DataSize.ZERO, DataSize::plus);
        return partitions.stream()
                .map(partition -> split(partition, size.times(1.0 / partitions.size())))
                .toList();
    }
}
