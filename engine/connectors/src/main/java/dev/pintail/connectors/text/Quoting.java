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

    static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    /** The same marks, for text that is read a byte at a time. */
    Quoting inBytes(Charset charset) {
        return new Quoting(
                new String(separator.getBytes(charset), StandardCharsets.ISO_8859_1), quote, escape, comment);
    }

    boolean isQuote(int character) {
        return is(quote, character);
    }

    boolean isEscape(int character) {
        return is(escape, character);
    }

    boolean startsComment(int character) {
        return is(comment, character);
    }

    private static boolean is(String mark, int character) {
        return !mark.isEmpty() && mark.charAt(0) == character;
    }
}
