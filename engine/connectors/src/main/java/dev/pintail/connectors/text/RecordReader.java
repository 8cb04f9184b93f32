package dev.pintail.connectors.text;

import dev.pintail.connectors.text.Quoting.State;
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
        StringBuilder record = new StringBuilder();
        long firstLine = line;
        State state = State.RECORD_START;
        boolean stray = false;
        for (int character = read(); character != END; character = read()) {
            boolean breaks = lineSeparator.isEmpty() && Quoting.isLineEnd(character);
            boolean endsCrlf = breaks && character == '\n' && previous == '\r';
            previous = character;
            line += breaks && !endsCrlf ? 1 : 0;
            if (breaks && !state.isInQuotes()) {
                if (endsCrlf) {
                    continue;
                }
                return new TextRecord(record.toString(), firstLine, !stray);
            }
            record.append((char) character);
            if (!state.isInQuotes() && endsWithSeparator(record)) {
                line++;
                return new TextRecord(record.substring(0, record.length() - lineSeparator.length()), firstLine, !stray);
            }
            State next = quoting.next(state, Quoting.isLineEnd(character) ? ' ' : character);
            stray |= quoting.isStray(state, next) && lineSeparator.indexOf(character) < 0;
            state = next;
            if (record.length() > longest) {
                throw new BadRecord(
                        firstLine,
                        "the record is longer than " + longest / 1_000_000 + " MB"
                                + (state.isInQuotes() ? ", or has an unclosed quote" : ""));
            }
        }
        return record.isEmpty() ? null : new TextRecord(record.toString(), firstLine, !stray && !state.isInQuotes());
    }

    /** Whether one line would be a well quoted record. */
    public boolean isWellQuoted(String line) {
        State state = State.RECORD_START;
        for (int at = 0; at < line.length(); at++) {
            State next = quoting.next(state, line.charAt(at));
            if (quoting.isStray(state, next)) {
                return false;
            }
            state = next;
        }
        return !state.isInQuotes();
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
