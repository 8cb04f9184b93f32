package dev.pintail.e2e.golden;

import dev.pintail.e2e.answers.Query;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A statement that orders its rows, cut after the last key of its outermost {@code ORDER BY}. */
record Sort(String head, String tail) {
    private static final Pattern LAST_ORDER = Pattern.compile(
            "(?is).*\\border\\s+by\\b((?!\\|>).)*?(?<tail>(\\|>\\s*)?\\b(limit|offset)\\b[^|]*|;?\\s*)");

    static Optional<Sort> of(String sql) {
        Matcher order = LAST_ORDER.matcher(Query.outermost(sql));
        return order.matches()
                ? Optional.of(new Sort(sql.substring(0, order.start("tail")), sql.substring(order.start("tail"))))
                : Optional.empty();
    }

    /** The statement with each of its columns as a further key. */
    String withTiesBroken(int columns, String direction) {
        return IntStream.rangeClosed(1, columns)
                .mapToObj(column -> ", " + column + " " + direction)
                .collect(Collectors.joining("", head + "\n", " " + tail));
    }
}
