package dev.pintail.connectors.parquet;

import dev.pintail.connectors.format.Runs;
import dev.pintail.connectors.format.Splits;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.table.ColumnRange;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.StoredFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Splits of files whose footers planning has not read. Such a split counts bytes, and has the row groups whose first rows
 * are as far through the file's rows as those are through its bytes. Its detail is the ranges by which to skip row groups.
 */
final class Stretches {
    private static final String BASIS = "stretchesWithColumns";
    private static final DataSize LONGEST = DataSize.ofMebibytes(128);

    private Stretches() {}

    static Scan scan(TableColumns columns, List<Integer> wanted) {
        return new Scan("parquet", Map.of(BASIS, columns.basis().name()), columns.schema(), wanted);
    }

    static List<Split> of(List<StoredFile> files, List<ColumnRange> ranges) {
        String skipping = ranges.isEmpty() ? null : Json.write(ranges.toArray(ColumnRange[]::new));
        return files.stream()
                .flatMap(file -> file.extent().pieces(LONGEST).stream()
                        .map(bytes -> new Split(
                                file.location().toString(),
                                file.version(),
                                file.size(),
                                bytes.start(),
                                bytes.end(),
                                new DataSize(bytes.length()),
                                // A small file is fetched whole anyway, and the kernel skips row groups too.
                                WholeFiles.isSmall(file) ? null : skipping)))
                .toList();
    }

    /** Whether a scan's splits are stretches. */
    static boolean areReadBy(Scan scan) {
        return scan.options().containsKey(BASIS);
    }

    /** What planning would have made of one or more stretches, had it read their footers. */
    static RowGroups resolve(Scan scan, List<Split> stretches, Function<StoredFile, Footer> footers) {
        TableColumns columns = new TableColumns(
                scan.schema(),
                TableColumns.Basis.valueOf(Objects.requireNonNull(scan.options().get(BASIS))));
        List<List<Split>> byFile =
                Runs.of(stretches, (split, next) -> split.location().equals(next.location()));
        // Little is kept of each footer, since a task may have thousands.
        List<RowGroups> parts = Parallel.requests(byFile, run -> {
            StoredFile file = Splits.file(run.getFirst());
            ParquetTable alone = new ParquetTable(List.of(ParquetFile.of(file, footers.apply(file))), columns);
            return new RowGroups(
                    alone.scan(scan.columns()),
                    run.stream()
                            .flatMap(stretch -> within(stretch, alone).stream())
                            .toList());
        });
        Map<String, String> options = new HashMap<>();
        parts.forEach(part -> part.scan().options().forEach(options::putIfAbsent));
        return new RowGroups(
                new Scan(scan.format(), options, scan.schema(), scan.columns()),
                parts.stream().flatMap(part -> part.splits().stream()).toList());
    }

    private static List<Split> within(Split stretch, ParquetTable file) {
        String skipping = stretch.detail();
        long size = stretch.fileSize().bytes();
        double bytesPerRow = (double) size / file.rows();
        return file.splits(skipping == null ? List.of() : List.of(Json.read(skipping, ColumnRange[].class))).stream()
                .filter(group -> {
                    long position = Math.min(size - 1, (long) ((double) group.from() * bytesPerRow));
                    return stretch.from() <= position && position < stretch.to();
                })
                .toList();
    }

    /** A scan whose splits count rows. There may be none. */
    record RowGroups(Scan scan, List<Split> splits) {}
}
