package dev.pintail.connectors.decoded;

import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** Files that are cut into ranges of bytes as text is, with the lengths of their {@code char} columns by name. */
record DecodedTable(TextTable parts, Map<String, Integer> charLengths) implements Table {
    @Override
    public List<Field> schema() {
        return parts.schema();
    }

    @Override
    public OptionalInt charLength(int column) {
        Integer length = charLengths.get(schema().get(column).name());
        return length == null ? OptionalInt.empty() : OptionalInt.of(length);
    }

    @Override
    public long rows() {
        return parts.rows();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return parts.statistics(column);
    }

    @Override
    public Scan scan(List<Integer> columns) {
        return parts.scan(columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return parts.splits(ranges);
    }
}
