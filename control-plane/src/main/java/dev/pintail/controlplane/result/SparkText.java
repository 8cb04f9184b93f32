package dev.pintail.controlplane.result;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as Spark casts them to strings. */
final class SparkText {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    private SparkText() {}

    /** The text of a {@link Column#value}. */
    static String of(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case String text -> text;
            case BigDecimal decimal -> decimal.toPlainString();
            case byte[] bytes -> new String(bytes, StandardCharsets.UTF_8);
            case List<?> elements -> join("[", elements.size(), index -> of(elements.get(index)), "]");
            case Column.Struct(var _, var values) -> join("{", values.size(), index -> of(values.get(index)), "}");
            case Column.Entries(var keys, var values) ->
                join("{", keys.size(), index -> of(keys.get(index)) + " -> " + of(values.get(index)), "}");
            default -> value.toString();
        };
    }

    static String date(int days) {
        return LocalDate.ofEpochDay(days).toString();
    }

    static String timestamp(long microseconds) {
        return TIMESTAMP.format(
                LocalDateTime.ofInstant(Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS), ZoneOffset.UTC));
    }

    private static String join(String open, int count, IntFunction<String> item, String close) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", open, close));
    }
}
