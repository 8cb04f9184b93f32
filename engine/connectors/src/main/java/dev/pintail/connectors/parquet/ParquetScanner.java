package dev.pintail.connectors.parquet;

import com.google.common.collect.Maps;
import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.Memo;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Excerpt;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;

/**
 * Readies row groups for the kernel. Those that are not in {@link WholeFiles} each become a small Parquet file in the cache,
 * which holds just the columns asked for.
 */
final class ParquetScanner {
    private static final long HEAP_PER_FOOTER_BYTE = 8;

    private final Storage storage;
    private final Memo<StoredFile, Footer> footers = new Memo<>((_, footer) -> HEAP_PER_FOOTER_BYTE * footer.length());

    ParquetScanner(Storage storage) {
        this.storage = storage;
    }

    OpenScan open(Scan scan, List<Split> splits, ReadCache cache) {
        WholeFiles whole = WholeFiles.among(splits, cache);
        List<Lease> leases = new ArrayList<>(List.of(whole.lease()));
        try {
            whole.files().keySet().stream()
                    .filter(file -> file.location() instanceof Location.Local)
                    .forEach(storage::checkUnchanged);
            Function<StoredFile, Footer> footer = file -> footers.of(file, () -> whole.footer(file, storage));
            Stretches.RowGroups groups = Stretches.areReadBy(scan)
                    ? Stretches.resolve(scan, splits, footer)
                    : new Stretches.RowGroups(scan, splits);
            ParquetQuery query = new ParquetQuery(groups.scan(), footer);
            List<Split> merged = Splits.merge(groups.splits());

            // All excerpts are fetched at once, however they alternate with whole files.
            Map<Split, List<Excerpt>> excerpts = excerpts(scan, merged, whole, footer);
            List<Excerpt> all = excerpts.values().stream().flatMap(List::stream).toList();
            leases.add(cache.lease(all));
            List<LocalFile> copies = LocalFile.leased(all, leases.getLast());

            List<String> queries = new ArrayList<>();
            int copy = 0;
            for (List<Split> run :
                    Runs.of(merged, (split, next) -> excerpts.containsKey(split) == excerpts.containsKey(next))) {
                int count = run.stream()
                        .mapToInt(
                                split -> excerpts.getOrDefault(split, List.of()).size())
                        .sum();
                queries.addAll(
                        count == 0
                                ? query.ofWholeFiles(run, whole)
                                : query.ofExcerpts(run, copies.subList(copy, copy + count)));
                copy += count;
            }
            return new FileScan(
                    storage,
                    queries.isEmpty() ? GeneratedScan.empty(scan).sql() : Selects.union(queries),
                    Stream.concat(whole.files().values().stream(), copies.stream())
                            .toList(),
                    Lease.all(leases),
                    FileScan.Diagnosis.NONE);
        } catch (RuntimeException e) {
            leases.forEach(Lease::close);
            throw e;
        }
    }

    /** In order, for the splits of files that are not at hand whole. */
    private static Map<Split, List<Excerpt>> excerpts(
            Scan scan, List<Split> splits, WholeFiles whole, Function<StoredFile, Footer> footers) {
        List<Split> remote = splits.stream()
                .filter(split -> whole.of(Splits.file(split)).isEmpty())
                .toList();
        // The splits of one file share a request for its footer.
        List<List<Split>> byFile =
                Runs.of(remote, (split, next) -> split.location().equals(next.location()));
        Map<Split, List<Excerpt>> excerpts = new LinkedHashMap<>();
        Parallel.requests(byFile, run -> {
                    Footer footer = footers.apply(Splits.file(run.getFirst()));
                    return Maps.toMap(run, split -> excerpts(scan, split, footer));
                })
                .forEach(excerpts::putAll);
        return excerpts;
    }

    private static List<Excerpt> excerpts(Scan scan, Split split, Footer footer) {
        StoredFile file = Splits.file(split);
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
}
