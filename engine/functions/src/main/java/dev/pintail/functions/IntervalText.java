package dev.pintail.functions;

import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes intervals as Spark's casts do. Text is either a whole literal or just its quoted part. */
final class IntervalText {
    private static final Form MONTHS = new Form("(\\d{1,9})-(0?\\d|1[01])", "year to month");
    private static final Form DAYS = new Form("(\\d{1,9})", "day");
    private static final Form MICROS =
            new Form("(\\d{1,9}) ([01]?\\d|2[0-3]):([0-5]?\\d):([0-5]?\\d)(?:\\.(\\d{1,9}))?", "day to second");

    private IntervalText() {}

    static int parseMonths(String text) {
        return MONTHS.read(text, (sign, parts) -> Math.toIntExact(sign * (part(parts, 0) * 12 + part(parts, 1))));
    }

    static int parseDays(String text) {
        return DAYS.read(text, (sign, parts) -> Math.toIntExact(sign * part(parts, 0)));
    }

    static long parseMicros(String text) {
        return MICROS.read(text, (sign, parts) -> {
            long seconds = ((part(parts, 0) * 24 + part(parts, 1)) * 60 + part(parts, 2)) * 60 + part(parts, 3);
            long fraction = DatetimeText.fractionMicros(parts.group(Form.FIRST_PART + 4));
            return Math.addExact(Math.multiplyExact(sign * seconds, Datetimes.MICROS_PER_SECOND), sign * fraction);
        });
    }

    static String formatMonths(long months) {
        long length = Math.abs(months);
        return "INTERVAL '" + (months < 0 ? "-" : "") + length / 12 + "-" + length % 12 + "' YEAR TO MONTH";
    }

    static String formatMicros(long micros) {
        long days = Math.abs(micros / Datetimes.MICROS_PER_DAY);
        LocalTime time = LocalTime.ofNanoOfDay(Math.abs(micros % Datetimes.MICROS_PER_DAY) * 1000);
        return "INTERVAL '" + (micros < 0 ? "-" : "") + days + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                + "' DAY TO SECOND";
    }

    private static long part(Matcher parts, int position) {
        return Long.parseLong(parts.group(Form.FIRST_PART + position));
    }

    private record Form(Pattern pattern, String fields) {
        /** The group after the opening of a literal, its sign, and the sign inside its quotes. */
        static final int FIRST_PART = 4;

        Form(String parts, String fields) {
            this(
                    Pattern.compile("(?i)(interval\\s+([+-])?')?([+-])?%s(?<close>'\\s+%s)?"
                            .formatted(parts, fields.replace(" ", "\\s+"))),
                    fields);
        }

        <T> T read(String text, BiFunction<Integer, Matcher, T> reader) {
            Matcher parts = pattern.matcher(Texts.trim(text));
            if (!parts.matches() || (parts.group(1) == null) != (parts.group("close") == null)) {
                throw Texts.invalid(text, "interval " + fields);
            }
            try {
                return reader.apply("-".equals(parts.group(2)) == "-".equals(parts.group(3)) ? 1 : -1, parts);
            } catch (ArithmeticException _) {
                throw Texts.invalid(text, "interval " + fields);
            }
        }
    }
}
