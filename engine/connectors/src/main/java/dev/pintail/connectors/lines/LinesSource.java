package dev.pintail.connectors.lines;

import dev.pintail.connectors.format.FileScan;
import dev.pintail.connectors.format.GeneratedScan;
import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.Gzip;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextOptions;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.table.Table;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.Lease;
import dev.pintail.storage.cache.ReadCache;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipException;

/**
 * Reads lines. The kernel's CSV reader cannot be made to take every byte as it comes, so a task copies its lines into
 * {@link Pages}, which the kernel reads whole and splits.
 */
public final class LinesSource implements SourceFormat {
    private static final int MOST_PARTITIONS = 10_000;
    private static final DataSize SAMPLE = new DataSize(64 << 10);
    private static final DataSize SEARCH_STEP = new DataSize(64 << 10);

    private final Storage storage;

    public LinesSource(Storage storage) {
        this.storage = storage;
    }

    @Override
    public Table table(Source source, List<StoredFile> found, Probe probe) {
        Options options = new Options(
                "reading text", source.options(), List.of("encoding", "wholetext", TextTable.MIN_PARTITIONS));
        TextOptions.check(options);
        options.choice("wholetext", "false");
        List<Field> schema =
                source.schema().isEmpty() ? List.of(new Field("value", Primitive.STRING)) : source.schema();
        if (schema.size() != 1 || schema.getFirst().type() != Primitive.STRING) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Text files have one string column, so they cannot be read as "
                            + new StructType(schema).typeName());
        }
        List<StoredFile> files = TextTable.nonEmpty(found);
        long rows = files.isEmpty()
                ? 0
                : TextHead.read(storage, files.getFirst(), SAMPLE).estimateLines(files);
        if (options.text(TextTable.MIN_PARTITIONS).isEmpty()) {
            return new TextTable("text", Map.of(), schema, rows, TextTable.chunks(files));
        }
        long partitions = options.number(TextTable.MIN_PARTITIONS, 1);
        if (partitions < 1 || partitions > MOST_PARTITIONS) {
            throw options.invalid(TextTable.MIN_PARTITIONS, "from 1 to " + MOST_PARTITIONS);
        }
        long bytes = files.stream().mapToLong(file -> file.size().bytes()).sum();
        return new TextTable(
                "text",
                Map.of(TextTable.MIN_PARTITIONS, Long.toString(partitions)),
                schema,
                rows,
                TextTable.chunks(files, new DataSize(Math.max(1, bytes / partitions))));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        Path folder = cache.scratchFolder();
        List<LocalFile> pages;
        try {
            pages = Parallel.map(
                            IntStream.range(0, splits.size()).boxed().toList(),
                            index -> copy(splits.get(index), folder.resolve(index.toString())))
                    .stream()
                    .flatMap(List::stream)
                    .toList();
        } catch (RuntimeException e) {
            storage.deleteFolder(new Location.Local(folder));
            throw e;
        }
        if (pages.isEmpty()) {
            return GeneratedScan.empty(scan);
        }
        String sql = Selects.of(scan, _ -> "line")
                + " FROM (SELECT unnest(string_split(content, chr(10))) AS line FROM read_text(" + LocalFile.list(pages)
                + "))";
        boolean remote = Splits.file(splits.getFirst()).location() instanceof Location.S3;
        Lease lease = new Scratch(
                storage,
                folder,
                pages.stream().map(LocalFile::path).toList(),
                remote ? Splits.size(splits) : DataSize.ZERO);
        return new FileScan(storage, sql, pages, lease, FileScan.Diagnosis.NONE);
    }

    private List<LocalFile> copy(Split split, Path folder) {
        StoredFile file = Splits.file(split);
        long start = lineStart(file, split.from());
        ByteRange lines = new ByteRange(start, start < split.to() ? lineStart(file, split.to()) : start);
        Pages pages = new Pages(file, start, folder);
        storage.stream(file, lines, bytes -> {
            try {
                pages.fill(Gzip.decode(file, bytes));
            } catch (ZipException | EOFException e) {
                throw Gzip.damaged(file, e);
            } catch (IOException e) {
                throw IoFailures.ofCopy(file.location(), folder, e);
            }
        });
        return pages.files();
    }

    /** The first place at or after this one where a line starts. */
    private long lineStart(StoredFile file, long position) {
        long size = file.size().bytes();
        if (position == 0) {
            return 0;
        }
        for (long from = position - 1; from < size - 1; from += SEARCH_STEP.bytes()) {
            // One byte more shows whether a CR at the end of the step has an LF after it.
            byte[] bytes = storage.read(file, new ByteRange(from, Math.min(size, from + SEARCH_STEP.bytes() + 1)));
            for (int at = 0; at < bytes.length - 1; at++) {
                if (Pages.endsLine(bytes, at)) {
                    return from + at + 1;
                }
            }
        }
        return size;
    }

    private record Scratch(Storage storage, Path folder, List<Path> files, DataSize fetched) implements Lease {
        @Override
        public void close() {
            storage.deleteFolder(new Location.Local(folder));
        }
    }
}
