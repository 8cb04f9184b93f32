package dev.pintail.cli.script;

import dev.pintail.protocol.error.Origin;
import java.util.Arrays;
import java.util.OptionalInt;

/**
 * One statement of a script.
 *
 * @param start the offset of its first token
 * @param end the offset of its semicolon, or the script's length if it has none
 */
public record Statement(Script script, int start, int end) {
    /** What the service is sent. */
    public String text() {
        return script.text().substring(start, end).stripTrailing();
    }

    /** The offset in the script of a position in {@link #text}, or nothing if the text has no such position. */
    public OptionalInt offsetOf(Origin origin) {
        String[] lines = text().split("\n", -1);
        if (origin.file() != null || origin.line() < 1 || origin.line() > lines.length) {
            return OptionalInt.empty();
        }
        String line = lines[origin.line() - 1];
        int before = origin.column() - 1;
        if (before < 0 || before > line.codePointCount(0, line.length())) {
            return OptionalInt.empty();
        }
        int lineStart = Arrays.stream(lines, 0, origin.line() - 1)
                .mapToInt(earlier -> earlier.length() + 1)
                .sum();
        return OptionalInt.of(start + lineStart + line.offsetByCodePoints(0, before));
    }
}
