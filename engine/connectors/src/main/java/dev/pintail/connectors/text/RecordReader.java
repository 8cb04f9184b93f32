package dev.pintail.connectors.text;

import dev.pintail.connectors.text.Cursor.Place;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Cuts text into records, blank ones included, and counts its lines. */
public final class RecordReader {
    /** The kernel's limit on a CSV record. */
    static final int LONGEST_QUOTED = 2_000_000;

    private static final int LONGEST_LINE = 16_000_000;
    private static final int END = -1;

    private final Reader text;
    private final Quoting quoting;
    private final String lineSeparator;
    private final int longest;
    private final char[] buffer = new char[16 << 10];
    private int position;
    private int limit;
    private long line = 1;
    private int previous = END;

    public RecordReader(Reader text, TextLayout layout, Quoting quoting) {
        this.text = text;
        this.quoting = quoting;
        this.lineSeparator = layout.lineSeparator().orElse("");
        this.longest = quoting.quote().isEmpty() ? LONGEST_LINE : LONGEST_QUOTED;
    }

    /** The next record without its ending, or null after the last. */
    public @Nullable TextRecord next() {
        TextRecord plain = lineSeparator.isEmpty() ? bufferedLine() : null;
        return plain != null ? plain : follow();
    }

    /** The next record if it is a line with no quote that ends within the buffer, as most are. */
    private @Nullable TextRecord bufferedLine() {
        int start = previous == '\r' && position < limit && buffer[position] == '\n' ? position + 1 : position;
        for (int at = start; at < limit && !quoting.isQuote(buffer[at]); at++) {
            if (Quoting.isLineEnd(buffer[at])) {
                previous = buffer[at];
                position = at + 1;
                return new TextRecord(new String(buffer, start, at - start), line++, true);
            }
        }
        return null;
    }

    private @Nullable TextRecord follow() {
        StringBuilder record = new StringBuilder();
        long firstLine = line;
        Cursor cursor = new Cursor(quoting, Place.RECORD_START);
        boolean stray = false;
        for (int character = read(); character != END; character = read()) {
            boolean breaks = lineSeparator.isEmpty() && Quoting.isLineEnd(character);
            boolean endsCrlf = breaks && character == '\n' && previous == '\r';
            previous = character;
            line += breaks && !endsCrlf ? 1 : 0;
            if (breaks && !cursor.isInQuotes()) {
                if (endsCrlf) {
                    continue;
                }
                return new TextRecord(record.toString(), firstLine, !stray && !cursor.isUnfinished());
            }
            record.append((char) character);
            if (!cursor.isInQuotes() && endsWithSeparator(record)) {
                line++;
                return new TextRecord(record.substring(0, record.length() - lineSeparator.length()), firstLine, !stray);
            }
            stray |=
                    cursor.pass(Quoting.isLineEnd(character) ? ' ' : character) && lineSeparator.indexOf(character) < 0;
            if (record.length() > longest) {
                throw new BadRecord(
                        firstLine,
                        "the record is longer than " + longest / 1_000_000 + " MB"
                                + (cursor.isInQuotes() ? ", or has an unclosed quote" : ""));
            }
        }
        return record.isEmpty() ? null : new TextRecord(record.toString(), firstLine, !stray && !cursor.isUnfinished());
    }

    /** Whether one line would be a well quoted record. */
    public boolean isWellQuoted(String line) {
        Cursor cursor = new Cursor(quoting, Place.RECORD_START);
        return line.chars().noneMatch(cursor::pass) && !cursor.isUnfinished();
    }

    private boolean endsWithSeparator(StringBuilder record) {
        int start = record.length() - lineSeparator.length();
        return !lineSeparator.isEmpty() && start >= 0 && record.indexOf(lineSeparator, start) == start;
    }

    private int read() {
        if (position == limit) {
            try {
                limit = Math.max(0, text.read(buffer));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            position = 0;
            if (Thread.currentThread().isInterrupted()) {
                throw new PintailException(ErrorCode.CANCELLED, "Cancelled while reading a file");
            }
        }
        return position == limit ? END : buffer[position++];
    }
}
