package dev.pintail.connectors.lines;

import dev.pintail.connectors.format.LocalFile;
import dev.pintail.connectors.format.OpenScan;
import dev.pintail.connectors.format.Options;
import dev.pintail.connectors.format.Probe;
import dev.pintail.connectors.format.Scratch;
import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.format.SourceFormat;
import dev.pintail.connectors.format.Splits;
import dev.pintail.connectors.text.Compression;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextLayout;
import dev.pintail.connectors.text.TextScanner;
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
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.cache.ReadCache;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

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
                "reading text",
                source.options(),
                List.of("encoding", "lineSep", ValueReading.WHOLE_TEXT, TextTable.MIN_PARTITIONS));
        TextLayout layout = TextLayout.of(options).replacingBadBytes();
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
                : TextHead.read(storage, files.getFirst(), layout, SAMPLE).estimateLines(files);

        long partitions = options.number(TextTable.MIN_PARTITIONS, 1);
        if (partitions < 1 || partitions > MOST_PARTITIONS) {
            throw options.invalid(TextTable.MIN_PARTITIONS, "from 1 to " + MOST_PARTITIONS);
        }
        long bytes = files.stream().mapToLong(file -> file.size().bytes()).sum();
        List<Split> chunks = layout.splits(files, new DataSize(Math.max(1, bytes / partitions)));
        if (options.flag(ValueReading.WHOLE_TEXT)) {
            return new TextTable("text", source.options(), schema, files.size(), Splits.merge(chunks));
        }
        return new TextTable("text", source.options(), schema, rows, layout.isPlain() ? chunks : Splits.merge(chunks));
    }

    @Override
    public OpenScan scan(Scan scan, List<Split> splits, ReadCache cache) {
        ValueReading values = new ValueReading(scan);
        if (values.isWholeText() || !values.layout().isPlain()) {
            return new TextScanner(storage).open(scan, splits, cache, values);
        }
        return Scratch.of(storage, cache, splits, this::copy)
                .scan(
                        scan,
                        pages -> Selects.of(scan, _ -> "line")
                                + " FROM (SELECT unnest(string_split(content, chr(10))) AS line FROM read_text("
                                + LocalFile.list(pages) + "))");
    }

    private List<LocalFile> copy(Split split, Path folder) {
        StoredFile file = Splits.file(split);
        long start = lineStart(file, split.from());
        ByteRange lines = new ByteRange(start, start < split.to() ? lineStart(file, split.to()) : start);
        Pages pages = new Pages(file, start, folder);
        storage.stream(file, lines, bytes -> {
            try (InputStream text = Compression.decode(file, bytes)) {
                pages.fill(text);
            } catch (IOException e) {
                throw Compression.copyFailure(file, folder, e);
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
}
