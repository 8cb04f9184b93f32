package dev.pintail.connectors.csv;

import dev.pintail.connectors.csv.CsvDialect.Finding;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.text.TextHead;
import dev.pintail.connectors.text.TextTable;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.ArrayList;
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
    Optional<TextHead> first(CsvDialect dialect) {
        return files.stream()
                .map(file -> TextHead.read(storage, file, dialect.layout(), LONGEST))
                .filter(head -> CsvRecords.first(dialect, head).isPresent())
                .findFirst();
    }

    /** Enough of a file to hold its header. */
    static TextHead head(Storage storage, CsvDialect dialect, StoredFile file) {
        TextHead head = TextHead.read(storage, file, dialect.layout(), FIRST_TRY);
        long needed = dialect.skippedLines() + 3;
        return head.whole() || head.text().lines().limit(needed).count() == needed
                ? head
                : TextHead.read(storage, file, dialect.layout(), LONGEST);
    }

    /** The table whose columns are all strings: those of the first file, and then any more that other headers name. */
    TextTable table(CsvDialect dialect, TextHead first) {
        Start own = Start.of(dialect, first);
        List<Start> starts = dialect.header()
                ? Parallel.map(
                        files,
                        file -> file.equals(first.file()) ? own : Start.of(dialect, head(storage, dialect, file)))
                : List.of(own);
        CsvDialect settled = starts.stream().anyMatch(Start::irregular) ? dialect.with(Finding.IRREGULAR) : dialect;
        List<Field> columns = new ArrayList<>(own.columns());
        for (Start other : starts) {
            if (!other.columns().isEmpty() && !other.columns().equals(own.columns())) {
                checkRelated(own, other);
                other.columns().stream()
                        .filter(column ->
                                Schemas.position(columns, column.name()).isEmpty())
                        .forEach(columns::add);
                settled = settled.with(Finding.BY_NAME);
            }
        }
        return new TextTable(
                "csv",
                settled.settings(),
                List.copyOf(columns),
                first.estimateLines(files),
                dialect.layout().splits(files));
    }

    private static void checkRelated(Start first, Start other) {
        if (other.columns().stream()
                .allMatch(column ->
                        Schemas.position(first.columns(), column.name()).isEmpty())) {
            throw new PintailException(
                    ErrorCode.BAD_FILE,
                    "The headers of %s and %s have no column in common, so the files cannot be read as one table"
                            .formatted(first.file().location(), other.file().location()));
        }
    }

    /** Names columns as Spark does: by position where there is no name, and with the position added to a repeated one. */
    static List<Field> columns(CsvDialect dialect, TextHead head) {
        List<String> first = CsvRecords.first(dialect, head).stream()
                .flatMap(record -> record.cells().stream())
                .map(name -> dialect.has(Finding.TRIMS_NAMES) ? name.strip() : name)
                .toList();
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
                .map(name -> new Field(name, Primitive.STRING))
                .toList();
    }

    private record Start(StoredFile file, List<Field> columns, boolean irregular) {
        static Start of(CsvDialect dialect, TextHead head) {
            String text = head.text();
            boolean irregular = TextHead.hasOddLineEndings(text)
                    || CsvDialect.statedSeparator(text).isPresent()
                    || text.lines().anyMatch(line -> !line.isEmpty() && CsvRecords.isBlank(line))
                    // The kernel takes a quote after a space to open a field, where Spark keeps both.
                    || hasPaddedQuote(dialect, head);
            return new Start(head.file(), CsvHeads.columns(dialect, head), irregular);
        }

        private static boolean hasPaddedQuote(CsvDialect dialect, TextHead head) {
            String padded = " " + dialect.quote();
            return !dialect.quote().isEmpty()
                    && head.text().contains(padded)
                    && CsvRecords.sample(dialect, head).stream()
                            .flatMap(record -> record.cells().stream())
                            .anyMatch(cell -> cell.startsWith(padded));
        }
    }
}
