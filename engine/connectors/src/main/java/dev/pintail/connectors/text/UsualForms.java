package dev.pintail.connectors.text;

import dev.pintail.protocol.type.DecimalType;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * Recognises the commonest ways of writing values, which the kernel casts as Spark reads them. That is several times
 * quicker than parsing a value and printing it again. What is not recognised may still be valid.
 */
final class UsualForms {
    private static final String DATE = "0000-00-00";
    private static final String TIME = "0000-00-00 00:00:00";

    /** No number of this many digits is too large for a float. */
    private static final int MOST_DIGITS = 38;

    private UsualForms() {}

    static boolean isFloatingPoint(String text) {
        return isNumber(text, MOST_DIGITS, MOST_DIGITS);
    }

    /** Whether the text is a decimal that needs no rounding. */
    static boolean isDecimal(String text, DecimalType type) {
        return isNumber(text, type.precision() - type.scale(), type.scale());
    }

    static boolean isDate(String text) {
        return hasShape(text, DATE) && startsWithDay(text);
    }

    /** A time in whole seconds that names no zone, with the offset that it has in this one. */
    static Optional<String> withOffset(String text, ZoneId zone) {
        if (!hasShape(text, TIME) || !startsWithDay(text)) {
            return Optional.empty();
        }
        int hour = pair(text, 11);
        int minute = pair(text, 14);
        int second = pair(text, 17);
        if (hour > 23 || minute > 59 || second > 59) {
            return Optional.empty();
        }
        ZoneOffset offset = zone.getRules()
                .getOffset(LocalDateTime.of(year(text), pair(text, 5), pair(text, 8), hour, minute, second));
        return offset.getTotalSeconds() % 60 == 0 ? Optional.of(text + offset.getId()) : Optional.empty();
    }

    private static boolean isNumber(String text, int mostWhole, int mostFraction) {
        int start = text.startsWith("-") ? 1 : 0;
        int point = afterDigits(text, start);
        int end = text.startsWith(".", point) ? afterDigits(text, point + 1) : point;
        return end == text.length()
                && point > start
                && point - start <= mostWhole
                && end != point + 1
                && end - point - 1 <= mostFraction;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** In a shape, a zero stands for any digit and a space for itself or a T. */
    private static boolean hasShape(String text, String shape) {
        boolean fits = text.length() == shape.length();
        for (int at = 0; fits && at < shape.length(); at++) {
            char found = text.charAt(at);
            char wanted = shape.charAt(at);
            fits = wanted == '0' ? isDigit(found) : found == wanted || (wanted == ' ' && found == 'T');
        }
        return fits;
    }

    private static boolean startsWithDay(String text) {
        int month = pair(text, 5);
        int day = pair(text, 8);
        return year(text) > 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year(text)));
    }

    private static int year(String text) {
        return 100 * pair(text, 0) + pair(text, 2);
    }

    private static int pair(String text, int at) {
        return Integer.parseInt(text, at, at + 2, 10);
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
