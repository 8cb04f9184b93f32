package dev.pintail.connectors.text;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/**
 * The marks that decide whether a line break ends a record.
 *
 * @param separator what comes between fields
 * @param quote one character, or none; and likewise the escape and the start of a comment
 */
public record Quoting(String separator, String quote, String escape, String comment) {
    /** Every line is a record. */
    public static final Quoting NONE = new Quoting("", "", "", "");

    /** Where in a record the text so far has ended. */
    enum State {
        RECORD_START,
        FIELD_START,
        PLAIN,
        QUOTED,
        ESCAPED,
        CLOSED,
        COMMENT;

        boolean isInQuotes() {
            return this == QUOTED || this == ESCAPED;
        }
    }

    static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    /** The same marks, for text that is read a byte at a time. */
    Quoting inBytes(Charset charset) {
        return new Quoting(
                new String(separator.getBytes(charset), StandardCharsets.ISO_8859_1), quote, escape, comment);
    }

    /** A doubled quote needs no rule of its own, since it closes the field and opens it again. */
    State next(State state, int character) {
        return switch (state) {
            case QUOTED -> is(quote, character) ? State.CLOSED : is(escape, character) ? State.ESCAPED : state;
            case ESCAPED -> State.QUOTED;
            case COMMENT -> isLineEnd(character) ? State.RECORD_START : state;
            case RECORD_START -> is(comment, character) ? State.COMMENT : outsideQuotes(State.FIELD_START, character);
            case FIELD_START, PLAIN, CLOSED -> outsideQuotes(state, character);
        };
    }

    /** Whether this step shows that a quote did not close its field after all. */
    boolean isStray(State state, State next) {
        return state == State.CLOSED && (next == State.PLAIN || (next == State.QUOTED && !escape.equals(quote)));
    }

    private State outsideQuotes(State state, int character) {
        if (isLineEnd(character)) {
            return State.RECORD_START;
        }
        if (separator.indexOf(character) >= 0) {
            return State.FIELD_START;
        }
        if (state == State.PLAIN || character == ' ') {
            return state;
        }
        return is(quote, character) ? State.QUOTED : State.PLAIN;
    }

    private static boolean is(String mark, int character) {
        return !mark.isEmpty() && mark.charAt(0) == character;
    }
}
