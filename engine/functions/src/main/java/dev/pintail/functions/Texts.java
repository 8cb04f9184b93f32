package dev.pintail.functions;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;

/** What the readers of text share. */
final class Texts {
    static final int LONGEST_QUOTE = 100;
    private static final char DELETE = 0x7f;

    private Texts() {}

    /** Removes the spaces and control characters that Spark allows around a value. */
    static String trim(String text) {
        return text.replace(DELETE, ' ').trim();
    }

    static PintailException invalid(String text, String typeName) {
        return new PintailException(ErrorCode.INVALID_CAST, quote(text) + " is not a valid " + typeName);
    }

    /** A user's text, short enough for a message. */
    static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }
}
