package dev.pintail.controlplane.result;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as Spark casts them to strings. */
final class SparkText {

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

    private static String join(String open, int count, IntFunction<String> item, String close) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(", ", open, close));
    }
}
