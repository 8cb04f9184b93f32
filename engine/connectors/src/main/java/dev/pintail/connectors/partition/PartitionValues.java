package dev.pintail.connectors.partition;

import dev.pintail.connectors.text.TextValues;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of partition folders as values. */
final class PartitionValues {
    private static final String INTEGER = "0|-?[1-9]\\d*";
    private static final String NOT_FINITE = "NaN|-?Infinity";

    /** The types that Spark infers, in the order that it tries them, and the spellings that each leaves as they are. */
    private static final List<Map.Entry<DataType, Pattern>> INFERRED = List.of(
            Map.entry(Primitive.INT, Pattern.compile(INTEGER)),
            Map.entry(Primitive.BIGINT, Pattern.compile(INTEGER)),
            Map.entry(new DecimalType(DecimalType.MAX_PRECISION, 0), Pattern.compile(INTEGER)),
            Map.entry(
                    Primitive.DOUBLE,
                    Pattern.compile("0|-?[1-9]\\d{0,8}|-?(0|[1-9]\\d*)\\.\\d+(E-?\\d{1,3})?|" + NOT_FINITE)),
            Map.entry(Primitive.DATE, Pattern.compile(TextValues.DATE)),
            Map.entry(Primitive.TIMESTAMP, Pattern.compile(TextValues.DATE + "( \\d\\d:\\d\\d:\\d\\d(\\.\\d)?)?")));

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
    private static final Pattern TIMESTAMP = Pattern.compile(TextValues.DATE + "(" + TextValues.LOCAL_TIME + ")?");

    private PartitionValues() {}

    /** The type that Spark gives a column of these texts, or string if that would change one or make two the same. */
    static DataType infer(Set<String> texts) {
        DataType type = INFERRED.stream()
                .filter(form -> !texts.isEmpty()
                        && texts.stream().allMatch(form.getValue().asMatchPredicate()))
                .map(Map.Entry::getKey)
                .filter(candidate -> keeps(candidate, texts))
                .findFirst()
                .orElse(Primitive.STRING);
        return type instanceof DecimalType
                ? new DecimalType(
                        texts.stream()
                                .mapToInt(text -> new BigDecimal(text).precision())
                                .max()
                                .orElseThrow(),
                        0)
                : type;
    }

    private static boolean keeps(DataType type, Set<String> texts) {
        return texts.stream()
                                .flatMap(text -> parse(text, type).stream())
                                .distinct()
                                .count()
                        == texts.size()
                && (type != Primitive.DOUBLE || texts.stream().allMatch(PartitionValues::fitsDouble));
    }

    private static boolean fitsDouble(String text) {
        double value = Double.parseDouble(text);
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).compareTo(new BigDecimal(text)) == 0
                : text.matches(NOT_FINITE);
    }

    /** The value in its one spelling, which the kernel can cast; empty if the text is no value of the type. */
    static Optional<String> parse(String text, DataType type) {
        try {
            return Optional.ofNullable(
                            switch (type) {
                                case Primitive.TINYINT -> Byte.valueOf(text);
                                case Primitive.SMALLINT -> Short.valueOf(text);
                                case Primitive.INT -> Integer.valueOf(text);
                                case Primitive.BIGINT -> Long.valueOf(text);
                                case Primitive.FLOAT -> isFloating(text) ? Float.valueOf(text) : null;
                                case Primitive.DOUBLE -> isFloating(text) ? Double.valueOf(text) : null;
                                case DecimalType decimal ->
                                    NUMBER.matcher(text).matches() ? decimal(text, decimal) : null;
                                case Primitive.BOOLEAN -> text.matches("(?i)true|false") ? Boolean.valueOf(text) : null;
                                case Primitive.DATE -> text.matches(TextValues.DATE) ? LocalDate.parse(text) : null;
                                case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                                    TIMESTAMP.matcher(text).matches() ? timestamp(text) : null;
                                default -> text;
                            })
                    .map(Object::toString);
        } catch (NumberFormatException | ArithmeticException | DateTimeException notOfTheType) {
            return Optional.empty();
        }
    }

    /** Where a parsed value lies, if its type is one that ranges describe. */
    static Optional<BigDecimal> position(String value, DataType type) {
        return switch (type) {
            case Primitive.DATE ->
                Optional.of(BigDecimal.valueOf(LocalDate.parse(value).toEpochDay()));
            case Primitive.TINYINT, Primitive.SMALLINT, Primitive.INT, Primitive.BIGINT ->
                Optional.of(new BigDecimal(value));
            case DecimalType _ -> Optional.of(new BigDecimal(value));
            default -> Optional.empty();
        };
    }

    private static boolean isFloating(String text) {
        return NUMBER.matcher(text).matches() || text.matches(NOT_FINITE);
    }

    private static @Nullable String decimal(String text, DecimalType type) {
        BigDecimal value = new BigDecimal(text).setScale(type.scale(), RoundingMode.UNNECESSARY);
        return value.precision() <= type.precision() ? value.toPlainString() : null;
    }

    private static String timestamp(String text) {
        LocalDateTime value = text.matches(TextValues.DATE)
                ? LocalDate.parse(text).atStartOfDay()
                : LocalDateTime.parse(text.replace(' ', 'T'));
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(value);
    }
}
