package dev.pintail.connectors.iceberg;

import com.google.common.collect.Lists;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Selects;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the control plane holds, such as a table's history. They travel to tasks as JSON, in the splits.
 *
 * @param values for each row: numbers, truth values, maps, and text that casts to the column's type
 */
public record ListedRows(List<Field> schema, List<List<@Nullable Object>> values) implements Table {
    public static final String FORMAT = "listed rows";

    private static final int ROWS_PER_SPLIT = 1000;
    private static final int WIDTH = 32;

    public static OpenScan open(Scan scan, List<Split> splits) {
        return new GeneratedScan(Selects.union(splits.stream()
                .map(split -> Selects.of(
                                scan,
                                column ->
                                        value(column, scan.schema().get(column).type())) + " FROM unnest(json_extract("
                        + KernelSql.string(Objects.requireNonNull(split.detail())) + ", '$[*]')) AS listed(cells)")
                .toList()));
    }

    private static String value(int column, DataType type) {
        return (type instanceof MapType ? "json_extract" : "json_extract_string") + "(cells, " + column + ")";
    }

    @Override
    public long rows() {
        return values.size();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return new ColumnStatistics(Optional.empty(), OptionalLong.empty(), new DataSize(rows() * WIDTH), WIDTH);
    }

    @Override
    public Scan scan(List<Integer> columns) {
        return new Scan(FORMAT, Map.of(), schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return Lists.partition(values, ROWS_PER_SPLIT).stream()
                .map(Json::write)
                .map(rows -> new Split("", "", new DataSize(rows.length()), 0, 0, new DataSize(rows.length()), rows))
                .toList();
    }
}
