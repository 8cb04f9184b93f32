package dev.pintail.connectors.csv;

import dev.pintail.connectors.csv.CsvDialect.Finding;
import dev.pintail.connectors.format.Schemas;
import dev.pintail.connectors.text.BadRecords;
import dev.pintail.connectors.text.TextReading;
import dev.pintail.connectors.text.TextRecord;
import dev.pintail.protocol.type.Field;
import dev.pintail.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The records of a passage below any header, with their fields in the order of the table's columns. */
final class CsvRows {
    private final CsvRecords records;
    private final BadRecords badRecords;
    private final Optional<String> nullValue;
    private final boolean skipsEmptyRecords;
    private final int width;

    /** For each of the table's columns, its place in this file's records, or -1. */
    private final int[] places;

    /**
     * A record's text for each column.
     *
     * @param problem why the record is bad, if it is
     */
    record Row(
            TextRecord source,
            List<@Nullable String> values,
            @Nullable String problem) {}

    /** Takes the table's columns that the files hold. */
    CsvRows(Storage storage, CsvDialect dialect, List<Field> columns, TextReading.Passage passage) {
        records = CsvRecords.of(dialect, passage);
        badRecords = BadRecords.of(dialect.options(), List.of());
        nullValue = dialect.nullValue();
        skipsEmptyRecords = dialect.has(Finding.SKIPS_EMPTY_RECORDS);
        List<Field> own = dialect.has(Finding.BY_NAME)
                ? CsvHeads.columns(dialect, CsvHeads.head(storage, dialect, passage.file()))
                : columns;
        width = own.size();
        places = IntStream.range(0, columns.size())
                .map(column -> dialect.has(Finding.BY_NAME)
                        ? Schemas.position(own, columns.get(column).name()).orElse(-1)
                        : column)
                .toArray();
        if (passage.startsFile() && dialect.header()) {
            records.next();
        }
    }

    /** Null after the last. */
    @Nullable
    Row next() {
        CsvRecord record = records.next();
        while (record != null && skipsEmptyRecords && record.fields().stream().allMatch(Objects::isNull)) {
            record = records.next();
        }
        if (record == null) {
            return null;
        }
        List<@Nullable String> values = new ArrayList<>(places.length);
        for (int place : places) {
            String text = place >= 0 && place < record.size() ? record.fields().get(place) : null;
            values.add(text != null && nullValue.filter(text::equals).isPresent() ? null : text);
        }
        return new Row(record.source(), values, problem(record));
    }

    private @Nullable String problem(CsvRecord record) {
        if (badRecords.failJob() && !record.source().wellQuoted()) {
            return "a quote is unclosed or stray. Check the options quote and escape (\" or \\)";
        }
        // A separator at the end of the line loses nothing, so it fails no job.
        boolean fits = record.size() == width
                || (badRecords.failJob()
                        && record.size() > width
                        && record.cells().stream().skip(width).allMatch(String::isEmpty));
        return fits
                ? null
                : "the record has %s fields than the table's %s"
                        .formatted(record.size() < width ? "fewer" : "more", width);
    }
}
