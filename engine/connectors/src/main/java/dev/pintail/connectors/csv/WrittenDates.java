package dev.pintail.connectors.csv;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads dates as people write them, with a year of four digits and perhaps a time, and gives them in ISO form. */
final class WrittenDates {
    private static final String TIME = "(?:(?:T|,? )(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)"
            + "(?:[ \u202F]?(?<half>[AaPp])[Mm])? ?(?<zone>Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final String DAY = "(?<day>\\d\\d?)";
    private static final String MONTH = "(?<month>\\d\\d?)";
    private static final String MONTH_NAME = "(?<month>\\p{Alpha}{3,9})\\.?";
    private static final String YEAR = "(?<year>[12]\\d{3})";
    private static final String MARK = "(?<mark>[-/.])";

    private static final List<Pattern> EITHER = List.of(
            Pattern.compile(YEAR + MARK + MONTH + "\\k<mark>" + DAY + TIME),
            Pattern.compile(DAY + "\\.?[- ]" + MONTH_NAME + "[- ]" + YEAR + TIME),
            Pattern.compile(MONTH_NAME + " " + DAY + ",? " + YEAR + TIME));
    private static final Pattern DAY_FIRST = Pattern.compile(DAY + MARK + MONTH + "\\k<mark>" + YEAR + TIME);
    private static final Pattern MONTH_FIRST = Pattern.compile(MONTH + MARK + DAY + "\\k<mark>" + YEAR + TIME);

    private WrittenDates() {}

    static Optional<String> dayFirst(String text) {
        return plain(text, DAY_FIRST);
    }

    static Optional<String> monthFirst(String text) {
        return plain(text, MONTH_FIRST);
    }

    private static Optional<String> plain(String text, Pattern inFigures) {
        try {
            return Stream.concat(Stream.of(inFigures), EITHER.stream())
                    .map(form -> form.matcher(text))
                    .filter(Matcher::matches)
                    .findFirst()
                    .map(parts -> date(parts) + (parts.group("hour") == null ? "" : time(parts)));
        } catch (DateTimeException noSuchDate) {
            return Optional.empty();
        }
    }

    private static String date(Matcher parts) {
        String month = parts.group("month").toUpperCase(Locale.ROOT);
        int number = Character.isDigit(month.charAt(0))
                ? Integer.parseInt(month)
                : Stream.of(Month.values())
                        .filter(each -> each.name().startsWith(month))
                        .mapToInt(Month::getValue)
                        .findFirst()
                        .orElse(0);
        return LocalDate.of(Integer.parseInt(parts.group("year")), number, Integer.parseInt(parts.group("day")))
                .toString();
    }

    private static String time(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (parts.group("half").equalsIgnoreCase("p") ? 12 : 0);
        }
        LocalTime time = LocalTime.parse((hour < 10 ? "0" : "") + hour + parts.group("rest"));
        return "T" + DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                + Objects.requireNonNullElse(parts.group("zone"), "").replace("UTC", "Z");
    }
}
