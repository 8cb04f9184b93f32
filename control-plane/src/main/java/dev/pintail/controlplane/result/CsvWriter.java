package dev.pintail.controlplane.result;

import dev.pintail.protocol.type.Field;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/** RFC 4180 with a header, but with bare line feeds, for pipes. A null is an empty field, and "" is an empty string. */
final class CsvWriter implements RowWriter {
    private final StringBuilder line = new StringBuilder();
    private final OutputStream out;
    private final Function<Object, String> text;

    private CsvWriter(List<Field> schema, OutputStream out, Function<Object, String> text) throws IOException {
        this.out = out;
        this.text = text;
        write(schema.stream().<Column>map(field -> row -> field.name()).toList(), 0);
    }

    static CsvWriter exact(List<Field> schema, OutputStream out) throws IOException {
        return new CsvWriter(schema, out, SparkText::of);
    }

    /** Begins with a byte order mark, without which Excel does not read UTF-8. */
    static CsvWriter forSpreadsheets(List<Field> schema, OutputStream out) throws IOException {
        out.write("\uFEFF".getBytes(StandardCharsets.UTF_8));
        return new CsvWriter(schema, out, SpreadsheetText::of);
    }

    @Override
    public void write(List<Column> columns, int row) throws IOException {
        line.setLength(0);
        for (int position = 0; position < columns.size(); position++) {
            if (position > 0) {
                line.append(',');
            }
            Object value = columns.get(position).value(row);
            if (value != null) {
                append(text.apply(value));
            }
        }
        out.write(line.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    private void append(String text) {
        if (needsQuotes(text)) {
            line.append('"').append(text.replace("\"", "\"\"")).append('"');
        } else {
            line.append(text);
        }
    }

    private static boolean needsQuotes(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character == ',' || character == '"' || character == '\n' || character == '\r') {
                return true;
            }
        }
        return text.isEmpty();
    }
}
