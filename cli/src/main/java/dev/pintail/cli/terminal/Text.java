package dev.pintail.cli.terminal;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;

/** Makes text from data, files and servers fit to be shown on a terminal. */
public final class Text {
    private Text() {}

    /** Spells out each character that would move the cursor, start an escape sequence or reorder the line. */
    public static String printable(String text) {
        if (isPlainAscii(text)) {
            return text;
        }
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> {
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(isControl(character) ? "\\u%04x".formatted(character) : Character.toString(character));
            }
        });
        return shown.toString();
    }

    /** As {@link #printable}, but keeps the line breaks, and turns tabs into spaces. */
    public static String printableLines(String text) {
        return text.lines().map(line -> printable(line.replace("\t", "    "))).collect(Collectors.joining("\n"));
    }

    /** The number of terminal cells that printable text takes. */
    public static int width(String printable) {
        return isPlainAscii(printable) ? printable.length() : new AttributedString(printable).columnLength();
    }

    /** At most this many characters from the start, with dots in place of the rest. */
    public static String head(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : text.substring(0, text.offsetByCodePoints(0, characters)) + "...";
    }

    /** At most this many characters from the end, with dots in place of the rest. */
    public static String tail(String text, int characters) {
        return text.codePointCount(0, text.length()) <= characters
                ? text
                : "..." + text.substring(text.offsetByCodePoints(text.length(), -characters));
    }

    /** A count with its noun: {@code 1 row}, {@code 1,024 rows}. */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** To the second, in UTC. */
    public static String time(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static String seconds(Duration duration) {
        return String.format(Locale.ROOT, "%.2f s", duration.toMillis() / 1000.0);
    }

    private static boolean isControl(int character) {
        return Character.isISOControl(character)
                || (character >= 0x2028 && character <= 0x202E) // line separators and bidirectional overrides
                || (character >= 0x2066 && character <= 0x2069); // bidirectional isolates
    }

    private static boolean isPlainAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) < ' ' || text.charAt(index) > '~') {
                return false;
            }
        }
        return true;
    }
}
