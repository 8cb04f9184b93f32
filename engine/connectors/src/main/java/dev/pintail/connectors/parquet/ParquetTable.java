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
import java.util.function.Function;
import java.util.stream.Collectors;

/** The row groups of some files, with the same columns in each. */
final class ParquetTable implements Table {
    private final List<Field> schema;
    private final List<ParquetFile.Group> groups;
    private final Map<Integer, DictionarySample> samples;
    private final Set<String> unsplittable;
    private final List<ParquetFile> files;
    private final double growth;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();

    /** Fails unless every file can be read as having the columns. */
    ParquetTable(List<ParquetFile> files, TableColumns columns) {
        this(files, columns, _ -> Map.of(), 1);
    }

    /**
     * @param dictionaries samples those of a row group
     * @param growth how many times as much data the sizes and counts are to stand for
     */
    ParquetTable(
            List<ParquetFile> files,
            TableColumns columns,
            Function<ParquetFile.Group, Map<Integer, DictionarySample>> dictionaries,
            double growth) {
        files.forEach(columns::check);
        this.schema = columns.schema();
        this.files = files;
        this.growth = growth;
        this.groups = files.stream()
                .flatMap(file -> file.groups(columns.schema()).stream())
                .toList();
        this.samples = groups.isEmpty() ? Map.of() : dictionaries.apply(groups.getFirst());
        this.unsplittable = files.stream()
                .filter(file -> ParquetQuery.hidesRowNumbers(file.schema()))
                .map(file -> file.file().location().toString())
                .collect(Collectors.toSet());
    }

    @Override
    public List<Field> schema() {
        return schema;
    }

    @Override
    public long rows() {
        return Math.round(
                (double) groups.stream().mapToLong(ParquetFile.Group::rows).sum() * growth);
    }

    @Override
    public int files() {
        return files.size();
    }

    @Override
    public ColumnStatistics statistics(int column) {
        return statistics.computeIfAbsent(
                column,
                _ -> new ColumnEstimator(groups, column, Optional.ofNullable(samples.get(column)), growth)
                        .statistics(schema.get(column).type()));
    }

    @Override
    public Scan scan(List<Integer> columns) {
        Map<String, String> options = new TreeMap<>();
        if (files.stream()
                .map(ParquetFile::schema)
                .distinct()
                .anyMatch(stored -> !Set.copyOf(stored).containsAll(schema))) {
            options.put(ParquetQuery.TYPES_VARY, "true");
        }
        for (int column : columns) {
            groups.stream()
                    .filter(group -> HybridCalendar.mayAffect(
                            group, column, schema.get(column).type()))
                    .findFirst()
                    .ifPresent(group -> options.put(
                            ParquetQuery.hybridOption(column), group.split().location()));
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
