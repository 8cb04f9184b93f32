package dev.pintail.sdk;

import dev.pintail.protocol.type.TimeText;
import dev.pintail.sdk.encoding.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as Spark's {@code show} lays them out. */
final class TextTable {
    private static final int MIN_WIDTH = 3;
    private static final String CUT = "...";
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final Pattern WIDE = Pattern.compile(
            "[\\u1100-\\u115F\\u2E80-\\uA4CF\\uAC00-\\uD7A3\\uF900-\\uFAFF\\uFE30-\\uFE6F\\uFF00-\\uFF60\\uFFE0-\\uFFE6]");

    private final ZoneId zone;

    /** Instants are shown in this zone. */
    TextTable(ZoneId zone) {
        this.zone = zone;
    }

    /**
     * Lays out the first {@code shown} rows, and says so if there are more.
     *
     * @param truncate the widest that a value may be, or zero for any width, with values to the left
     */
    String of(List<String> names, List<Row> rows, int shown, int truncate) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(names.stream().map(TextTable::printable).toList());
        rows.stream()
                .limit(shown)
                .forEach(row -> lines.add(
                        cells(row).map(cell -> cut(printable(cell), truncate)).toList()));
        int[] widths = IntStream.range(0, names.size())
                .map(column ->
                        lines.stream().mapToInt(line -> width(line.get(column))).reduce(MIN_WIDTH, Math::max))
                .toArray();
        String rule = Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("+", "+", "+\n"));
        List<String> padded = lines.stream()
                .map(line -> IntStream.range(0, widths.length)
                        .mapToObj(column -> pad(line.get(column), widths[column], truncate))
                        .collect(Collectors.joining("|", "|", "|\n")))
                .toList();
        String more = rows.size() > shown ? "only showing top " + shown + (shown == 1 ? " row" : " rows") : "";
        return rule + padded.get(0) + rule + String.join("", padded.subList(1, padded.size())) + rule + more;
    }

    /** Escapes the characters that would break a line or command a terminal. */
    static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(control -> Matcher.quoteReplacement(
                        switch (control.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default ->
                                "\\u"
                                        + HexFormat.of()
                                                .toHexDigits(control.group().charAt(0));
                        }));
    }

    private Stream<String> cells(Row row) {
        return IntStream.range(0, row.size()).mapToObj(position -> text(row.get(position)));
    }

    private String text(@Nullable Object value) {
        if (value instanceof Row row) {
            return cells(row).collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(this::text).collect(Collectors.joining(", ", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> text(entry.getKey()) + " -> " + text(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof byte[] bytes) {
            return "[" + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(bytes) + "]";
        }
        if (value instanceof Instant instant) {
            return TimeText.of(instant, zone);
        }
        if (value instanceof LocalDateTime local) {
            return TimeText.of(local);
        }
        if (value instanceof LocalTime time) {
            return TimeText.of(time);
        }
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : Objects.toString(value, "NULL");
    }

    private static String cut(String text, int truncate) {
        if (truncate <= 0 || text.codePointCount(0, text.length()) <= truncate) {
            return text;
        }
        String mark = truncate > CUT.length() ? CUT : "";
        return text.substring(0, text.offsetByCodePoints(0, truncate - mark.length())) + mark;
    }

    private static String pad(String text, int width, int truncate) {
        String spaces = " ".repeat(width - width(text));
        return truncate > 0 ? spaces + text : text + spaces;
    }

    private static int width(String text) {
        return text.length() + (int) WIDE.matcher(text).results().count();
    }
}
