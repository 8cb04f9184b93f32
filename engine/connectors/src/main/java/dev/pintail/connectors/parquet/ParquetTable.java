package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.table.ValueRange;
import dev.pintail.protocol.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The row groups of some files, with the same columns in each. */
final class ParquetTable implements Table {
    private final List<Field> schema;
    private final List<ParquetFile.Group> groups;
    private final Map<Integer, DictionarySample> samples;
    private final Set<String> unsplittable;
    private final boolean typesVary;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    /** Files whose locations are {@code unsplittable} are read whole. */
    ParquetTable(
            List<Field> schema,
            List<ParquetFile.Group> groups,
            Map<Integer, DictionarySample> samples,
            Set<String> unsplittable,
            boolean typesVary) {
        this.typesVary = typesVary;
        this.schema = schema;
        this.groups = groups;
        this.samples = samples;
        this.unsplittable = unsplittable;
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public long rows() {
        return groups.stream().mapToLong(ParquetFile.Group::rows).sum();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return statistics.computeIfAbsent(
                column,
                _ -> new ColumnEstimator(groups, column, Optional.ofNullable(samples.get(column)))
                        .statistics(schema.get(column).type()));
    }

    @Override
    public Scan scan(List<Integer> columns) {
        Map<String, String> options = new TreeMap<>();
        if (typesVary) {
            options.put(ParquetScanner.TYPES_VARY, "true");
        }
        for (int column : columns) {
            groups.stream()
                    .filter(group -> HybridCalendar.mayAffect(
                            group, column, schema.get(column).type()))
                    .findFirst()
                    .ifPresent(group -> options.put(
                            ParquetScanner.hybridOption(column), group.split().location()));
        }
        return new Scan("parquet", options, schema, columns);
    }

    @Override
    public List<Split> splits(List<ColumnRange> ranges) {
        return Runs.of(
                        groups,
                        (group, next) -> unsplittable.contains(group.split().location())
                                && group.file().equals(next.file()))
                .stream()
                .filter(run -> run.stream().anyMatch(group -> ranges.stream().allMatch(range -> mayHold(group, range))))
                .flatMap(run ->
                        Splits.merge(run.stream().map(ParquetFile.Group::split).toList()).stream())
                .toList();
    }

    private boolean mayHold(ParquetFile.Group group, ColumnRange wanted) {
        ValueRange range = group.chunks().get(wanted.column()).range();
        return range == null
                || range.overlaps(wanted.range())
                || HybridCalendar.mayAffect(
                        group, wanted.column(), schema.get(wanted.column()).type());
    }
}
