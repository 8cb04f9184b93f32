package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.Gzip;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The starts of a table's files, from which its dialect and the names of its columns follow. */
final class CsvHeads {
    private static final DataSize FIRST_TRY = new DataSize(64 << 10);
    private static final DataSize LONGEST = DataSize.ofMebibytes(1);

    private final Storage storage;
    private final List<StoredFile> files;

    CsvHeads(Storage storage, List<StoredFile> files) {
        this.storage = storage;
        this.files = files;
    }

    /** The start of the first file that has any record. */
    Optional<TextHead> first() {
        return files.stream()
                .map(file -> TextHead.read(storage, file, LONGEST))
                .filter(head -> !head.text().isBlank())
                .findFirst();
    }

    /** Refuses files whose headers differ, since columns are read by position. */
    void checkHeaders(CsvDialect dialect, TextHead first) {
        List<String> header = dialect.records(first).getFirst();
        Parallel.forEach(files, file -> {
            TextHead head = file.equals(first.file()) ? first : head(file);
            if (Gzip.isUsedBy(file) && head.text().matches("(?s)[\r\n].*")) {
                throw new PintailException(
                        ErrorCode.BAD_FILE, file.location() + ", line 1: a blank line comes before the header");
            }
            if (dialect.records(head).stream().limit(1).anyMatch(other -> !other.equals(header))) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "The headers of %s and %s differ. CSV files whose columns differ cannot be read as one table"
                                .formatted(first.file().location(), file.location()));
            }
        });
    }

    private TextHead head(StoredFile file) {
        TextHead head = TextHead.read(storage, file, FIRST_TRY);
        return head.whole() || head.text().lines().limit(3).count() == 3 ? head : TextHead.read(storage, file, LONGEST);
    }

    /** The table whose columns are all strings. */
    TextTable table(CsvDialect dialect, TextHead first, List<Split> splits) {
        List<Field> schema = names(dialect, first).stream()
                .map(name -> new Field(name, Primitive.STRING))
                .toList();
        return new TextTable("csv", new CsvScan(dialect, false).settled(), schema, first.estimateLines(files), splits);
    }

    /** Names columns as Spark does: by position where there is no name, and with the position added to a repeated one. */
    private static List<String> names(CsvDialect dialect, TextHead head) {
        List<String> first = dialect.records(head).getFirst();
        Map<String, Long> counts = first.stream()
                .collect(Collectors.groupingBy(name -> name.toLowerCase(Locale.ROOT), Collectors.counting()));
        return IntStream.range(0, first.size())
                .mapToObj(column -> {
                    String name = first.get(column);
                    if (!dialect.header() || name.isEmpty()) {
                        return "_c" + column;
                    }
                    return counts.getOrDefault(name.toLowerCase(Locale.ROOT), 0L) > 1 ? name + column : name;
                })
                .toList();
    }
}
