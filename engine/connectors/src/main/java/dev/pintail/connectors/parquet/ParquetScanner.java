package dev.pintail.connectors.parquet;

import com.google.common.collect.Streams;
import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.format.Widening;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.format.RowGroup;

/**
 * Readies row groups for the kernel. A local file is read in place, with a filter on row numbers that skips the other
 * row groups. A remote row group becomes a small Parquet file in the cache, which holds just the columns asked for.
 */
final class ParquetScanner {
    /** The scan option for files that do not all have the table's columns. The kernel takes a list of files to be alike. */
    static final String TYPES_VARY = "typesVary";

    private static final String ROW_NUMBER = "file_row_number";

    /** The kernel expects a filtered scan to keep one row in this many. */
    private static final int KERNEL_SELECTIVITY = 5;

    private static final long HEAP_PER_FOOTER_BYTE = 8;

    private final Storage storage;
    private final Memo<StoredFile, Footer> footers = new Memo<>((_, footer) -> HEAP_PER_FOOTER_BYTE * footer.length());

    ParquetScanner(Storage storage) {
        this.storage = storage;
    }

    /** Whether a file has a column of its own under the name by which the kernel numbers rows. */
    static boolean hidesRowNumbers(List<Field> schema) {
        return schema.stream().anyMatch(field -> field.name().equalsIgnoreCase(ROW_NUMBER));
    }

    /** The scan option that names a file in which this column may be affected by the {@link HybridCalendar}. */
    static String hybridOption(int column) {
        return "hybrid" + column;
    }

    OpenScan open(Scan scan, List<Split> splits, ReadCache cache) {
        List<Split> merged = Splits.merge(splits);
        return Location.of(merged.getFirst().location()) instanceof Location.Local
                ? inPlace(scan, merged, cache)
                : cached(scan, merged, cache);
    }

    private OpenScan inPlace(Scan scan, List<Split> splits, ReadCache cache) {
        files(splits).forEach(file -> storage.checkUnchanged(file.source()));
        List<String> queries = Runs.of(splits, (split, next) -> shareQuery(scan, split, next)).stream()
                .map(run -> Splits.isWholeFile(run.getFirst())
                        ? select(scan, files(run), rows(run))
                        : select(scan, files(run), rows(run) * KERNEL_SELECTIVITY) + " WHERE " + rowFilter(run))
                .toList();
        return new FileScan(
                storage, Selects.union(queries), files(splits), cache.lease(List.of()), FileScan.Diagnosis.NONE);
    }

    private boolean shareQuery(Scan scan, Split split, Split next) {
        return (Splits.isWholeFile(split)
                        && Splits.isWholeFile(next)
                        && areAlike(scan, Splits.file(split), Splits.file(next)))
                || (split.location().equals(next.location()) && split.to() <= next.from());
    }

    private boolean areAlike(Scan scan, StoredFile file, StoredFile other) {
        return storedColumns(scan, file).equals(storedColumns(scan, other));
    }

    private List<Field> storedColumns(Scan scan, StoredFile file) {
        return scan.options().containsKey(TYPES_VARY)
                ? footer(file).columns().stream().map(ParquetColumn::field).toList()
                : scan.schema();
    }

    private Footer footer(StoredFile file) {
        return footers.of(file, () -> Footer.read(storage, file));
    }

    private static List<LocalFile> files(List<Split> splits) {
        return splits.stream()
                .map(Splits::file)
                .distinct()
                .map(LocalFile::inPlace)
                .toList();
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

    private OpenScan cached(Scan scan, List<Split> splits, ReadCache cache) {
        List<Excerpt> excerpts = Parallel.map(splits, split -> excerpts(scan, split)).stream()
                .flatMap(List::stream)
                .toList();
        Lease lease = cache.lease(excerpts);
        List<LocalFile> files = Streams.zip(
                        excerpts.stream(),
                        lease.files().stream(),
                        (excerpt, path) -> new LocalFile(
                                excerpt.file(), path, excerpt.span().start()))
                .toList();
        List<String> queries = Runs.of(files, (file, next) -> areAlike(scan, file.source(), next.source())).stream()
                .map(run -> select(scan, run, rows(splits) * run.size() / files.size()))
                .toList();
        return new FileScan(storage, Selects.union(queries), files, lease, FileScan.Diagnosis.NONE);
    }

    private List<Excerpt> excerpts(Scan scan, Split split) {
        StoredFile file = Splits.file(split);
        Footer footer = footer(file);
        List<ParquetColumn> columns = footer.columns().stream()
                .filter(column -> scan.columns().stream()
                        .anyMatch(wanted ->
                                column.isNamed(scan.schema().get(wanted).name())))
                .toList();
        List<Excerpt> excerpts = new ArrayList<>();
        long row = 0;
        for (RowGroup group : footer.rowGroups()) {
            if (row >= split.from() && row < split.to()) {
                List<ByteRange> needed = columns.stream()
                        .flatMap(column -> column.chunks(group).stream())
                        .map(Footer::extent)
                        .toList();
                excerpts.add(new Excerpt(file, Footer.span(group), needed, () -> footer.describing(group)));
            }
            row += group.getNum_rows();
        }
        return excerpts;
    }

    /** Writers leave NaN out of their bounds, so the kernel must not skip row groups as if there were none. */
    private String select(Scan scan, List<LocalFile> files, long estimate) {
        List<Field> stored = storedColumns(scan, files.getFirst().source());
        return Selects.of(scan, column -> value(scan, column, stored))
                + " FROM read_parquet(" + LocalFile.list(files)
                + ", hive_partitioning = false, can_have_nan = true, explicit_cardinality = " + estimate + ") AS data";
    }

    private static String value(Scan scan, int position, List<Field> stored) {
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
