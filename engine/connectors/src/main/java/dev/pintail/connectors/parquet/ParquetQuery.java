package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the kernel's queries for a scan whose splits count rows. */
record ParquetQuery(Scan scan, Function<StoredFile, Footer> footers) {
    /** The scan option for files that do not all have the table's columns. The kernel takes a list of files to be alike. */
    static final String TYPES_VARY = "typesVary";

    private static final String ROW_NUMBER = "file_row_number";

    /** The kernel expects a filtered scan to keep one row in this many. */
    private static final int KERNEL_SELECTIVITY = 5;

    /** Whether a file has a column of its own under the name by which the kernel numbers rows. */
    static boolean hidesRowNumbers(List<Field> schema) {
        return schema.stream().anyMatch(field -> field.name().equalsIgnoreCase(ROW_NUMBER));
    }

    /** The scan option that names a file in which this column may be affected by the {@link HybridCalendar}. */
    static String hybridOption(int column) {
        return "hybrid" + column;
    }

    /** Reads splits from whole files, with a filter on row numbers that skips the other row groups. */
    List<String> ofWholeFiles(List<Split> splits, WholeFiles whole) {
        return Runs.of(splits, this::shareQuery).stream()
                .map(run -> {
                    List<LocalFile> files = run.stream()
                            .map(split -> whole.of(Splits.file(split)).orElseThrow())
                            .distinct()
                            .toList();
                    return Splits.isWholeFile(run.getFirst())
                            ? select(files, rows(run))
                            : select(files, rows(run) * KERNEL_SELECTIVITY) + " WHERE " + rowFilter(run);
                })
                .toList();
    }

    /** Reads splits from files that hold just their row groups. */
    List<String> ofExcerpts(List<Split> splits, List<LocalFile> files) {
        return Runs.of(files, (file, next) -> areAlike(file.source(), next.source())).stream()
                .map(run -> select(run, rows(splits) * run.size() / files.size()))
                .toList();
    }

    private boolean shareQuery(Split split, Split next) {
        return (Splits.isWholeFile(split)
                        && Splits.isWholeFile(next)
                        && areAlike(Splits.file(split), Splits.file(next)))
                || (split.location().equals(next.location()) && split.to() <= next.from());
    }

    private boolean areAlike(StoredFile file, StoredFile other) {
        return storedColumns(file).equals(storedColumns(other));
    }

    private List<Field> storedColumns(StoredFile file) {
        return scan.options().containsKey(TYPES_VARY)
                ? footers.apply(file).columns().stream()
                        .map(ParquetColumn::field)
                        .toList()
                : scan.schema();
    }

    /** The kernel skips row groups by the outer bounds; the gaps are mostly row groups that the query's filter skips. */
    private static String rowFilter(List<Split> ranges) {
        String bounds = between(ranges.getFirst().from(), ranges.getLast().to());
        return ranges.size() == 1
                ? bounds
                : ranges.stream()
                        .map(range -> between(range.from(), range.to()))
                        .collect(Collectors.joining(" OR ", bounds + " AND (", ")"));
    }

    private static String between(long from, long to) {
        return ROW_NUMBER + " >= " + from + " AND " + ROW_NUMBER + " < " + to;
    }

    /** Writers leave NaN out of their bounds, so the kernel must not skip row groups as if there were none. */
    private String select(List<LocalFile> files, long estimate) {
        List<Field> stored = storedColumns(files.getFirst().source());
        return Selects.of(scan, column -> value(column, stored))
                + " FROM read_parquet(" + LocalFile.list(files)
                + ", hive_partitioning = false, can_have_nan = true, explicit_cardinality = " + estimate + ") AS data";
    }

    private String value(int position, List<Field> stored) {
        Field column = scan.schema().get(position);
        String value = Widening.named(stored, column)
                .map(own -> Widening.read("data." + KernelSql.identifier(own.name()), own.type(), column.type()))
                .orElse(KernelSql.cast("NULL", column.type()));
        String hybridFile = scan.options().get(hybridOption(position));
        return hybridFile == null ? value : HybridCalendar.checked(value, column, hybridFile);
    }

    private static long rows(List<Split> splits) {
        return splits.stream().mapToLong(split -> split.to() - split.from()).sum();
    }
}
