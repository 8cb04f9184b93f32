package dev.pintail.connectors.csv;

import dev.pintail.connectors.text.TextRecord;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record and its fields, with null for one that is empty and not quoted. */
record CsvRecord(TextRecord source, List<@Nullable String> fields) {
    long line() {
        return source.line();
    }

    int size() {
        return fields.size();
    }

    /** The fields as they look in a spreadsheet. */
    List<String> cells() {
        return fields.stream()
                .map(field -> Objects.requireNonNullElse(field, ""))
                .toList();
    }

    long filledCells() {
        return cells().stream().filter(cell -> !cell.isBlank()).count();
    }
}
