package dev.pintail.connectors.csv;

import dev.pintail.connectors.format.Selects;
import dev.pintail.connectors.text.Hazard;
import dev.pintail.connectors.text.TextScanner;
import dev.pintail.protocol.table.Scan;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The plain CSV into which files are rewritten. Each line starts with an empty field, so that none is blank. */
final class CsvCopies {
    private CsvCopies() {}

    static void write(List<? extends @Nullable String> values, Writer copy) throws IOException {
        StringBuilder line = new StringBuilder("\"\"");
        for (String value : values) {
            line.append(',');
            if (value != null) {
                line.append('"').append(value.replace("\"", "\"\"")).append('"');
            }
        }
        copy.append(line.append('\n'));
    }

    /** Reads lines that have a value for each of the scan's columns. */
    static String query(Scan scan, TextScanner.Batch batch) {
        return Selects.of(scan, column -> "field" + (scan.columns().indexOf(column) + 1))
                + " FROM read_csv(%s, delim = ',', quote = '\"', escape = '\"', new_line = '\\n', header = false,"
                        .formatted(batch.arguments())
                + " parallel = %s, auto_detect = false, allow_quoted_nulls = false, columns = {%s})"
                        .formatted(
                                !batch.hazards().contains(Hazard.QUOTED_LINE_BREAK),
                                Selects.list(scan.columns().size() + 1, field -> "field" + field + ": 'VARCHAR'"));
    }
}
