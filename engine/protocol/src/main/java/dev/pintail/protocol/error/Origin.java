package dev.pintail.protocol.error;

import org.jspecify.annotations.Nullable;

/**
 * Where the user wrote something, counted from 1.
 *
 * @param file the name of a Java source file, or null for a position in SQL text
 * @param column zero in a Java file
 */
public record Origin(@Nullable String file, int line, int column) {
    /** A position in SQL text. */
    public Origin(int line, int column) {
        this(null, line, column);
    }

    @Override
    public String toString() {
        return file == null ? "line " + line + ", column " + column : file + ":" + line;
    }
}
