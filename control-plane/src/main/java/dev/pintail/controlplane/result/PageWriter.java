package dev.pintail.controlplane.result;

import dev.pintail.controlplane.text.Excerpts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the rows of a {@link RowPage}. A page of wide rows is full before it reaches its limit. */
final class PageWriter implements RowWriter {
    private static final int LONGEST_VALUE = 1000;
    private static final int MOST_CHARACTERS = 1 << 20;

    /** What a value costs in JSON beside its text. */
    private static final int PUNCTUATION = 4;

    private final List<List<@Nullable String>> rows = new ArrayList<>();
    private final int limit;
    private long toSkip;
    private long characters;

    PageWriter(long offset, int limit) {
        this.toSkip = offset;
        this.limit = limit;
    }

    @Override
    public void write(List<Column> columns, int row) {
        if (toSkip > 0) {
            toSkip--;
        } else if (!isFull()) {
            List<@Nullable String> values = new ArrayList<>();
            for (Column column : columns) {
                Object value = column.value(row);
                String text = value == null ? null : Excerpts.head(SparkText.of(value), LONGEST_VALUE);
                characters += PUNCTUATION + (text == null ? 0 : text.length());
                values.add(text);
            }
            rows.add(values);
        }
    }

    @Override
    public boolean isFull() {
        return rows.size() >= limit || characters >= MOST_CHARACTERS;
    }

    @Override
    public void flush() {}

    List<List<@Nullable String>> rows() {
        return rows;
    }
}
