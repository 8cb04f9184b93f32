package dev.pintail.functions;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates and timestamps as Spark's casts do, in days and microseconds from 1970. */
final class DatetimeText {
    private static final Pattern DATE_FORM = Pattern.compile(
            "(?<year>[+-]?\\d{4,7})(?:-(?<month>\\d\\d?)(?:-(?<day>\\d\\d?)(?:[ T].*)?)?)?", Pattern.DOTALL);
    private static final Pattern TIMESTAMP_FORM = Pattern.compile("""
            (?<year>[+-]?\\d{4,6}) (?:-(?<month>\\d\\d?) (?:-(?<day>\\d\\d?)
            (?:[\\ T](?<hour>\\d\\d?) (?::(?<minute>\\d\\d?) (?::(?<second>\\d\\d?+)
            (?:\\.(?<fraction>\\d*+))? (?<zone>.+)? )?)?)?)?)?
            """, Pattern.COMMENTS);
    private static final Pattern TIME_FORM = Pattern.compile("T\\d|\\d\\d?:\\d");
    private static final DateTimeFormatter TIMESTAMP_FORMAT = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.US);

    private DatetimeText() {}

    static int parseDate(String text) {
        return parse(
                text, DATE_FORM, "date", parts -> Math.toIntExact(date(parts).toEpochDay()));
    }

    static long parseTimestamp(String text) {
        if (TIME_FORM.matcher(Texts.trim(text)).lookingAt()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Casting a time with no date, " + Texts.quote(text) + ", to a timestamp is not supported");
        }
        return parse(
                text,
                TIMESTAMP_FORM,
                "timestamp",
                parts -> Datetimes.toMicros(dateTime(parts).toInstant()));
    }

    /** Reads the date and the time of day, and ignores the zone. */
    static long parseLocalTimestamp(String text) {
        return parse(
                text,
                TIMESTAMP_FORM,
                "timestamp",
                parts -> Datetimes.toMicros(dateTime(parts).toLocalDateTime().toInstant(ZoneOffset.UTC)));
    }

    static String formatTimestamp(long micros) {
        return TIMESTAMP_FORMAT.format(Datetimes.atMicros(micros));
    }

    /** The microseconds that the digits after a point stand for. Any past the sixth are dropped. */
    static int fractionMicros(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt((digits + "000000").substring(0, 6));
    }

    private static <T> T parse(String text, Pattern form, String typeName, Function<Matcher, T> reader) {
        Matcher parts = form.matcher(Texts.trim(text));
        if (!parts.matches()) {
            throw Texts.invalid(text, typeName);
        }
        try {
            return reader.apply(parts);
        } catch (DateTimeException | ArithmeticException _) {
            throw Texts.invalid(text, typeName);
        }
    }

    private static LocalDate date(Matcher parts) {
        return LocalDate.of(number(parts, "year", 0), number(parts, "month", 1), number(parts, "day", 1));
    }

    private static ZonedDateTime dateTime(Matcher parts) {
        int nanos = fractionMicros(parts.group("fraction")) * 1000;
        return date(parts)
                .atTime(number(parts, "hour", 0), number(parts, "minute", 0), number(parts, "second", 0), nanos)
                .atZone(zone(parts.group("zone")));
    }

    static ZoneId zone(@Nullable String name) {
        if (name == null) {
            return ZoneOffset.UTC;
        }
        // Spark also allows an offset's hours and minutes to have one digit.
        String padded =
                name.trim().replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        return ZoneId.of(padded, ZoneId.SHORT_IDS);
    }

    private static int number(Matcher parts, String name, int absent) {
        String digits = parts.group(name);
        return digits == null ? absent : Integer.parseInt(digits);
    }
}
