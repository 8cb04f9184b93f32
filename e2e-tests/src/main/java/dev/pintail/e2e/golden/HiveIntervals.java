package dev.pintail.e2e.golden;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites an interval from the standard's form, {@code INTERVAL '25:30' HOUR TO MINUTE}, to Hive's. */
final class HiveIntervals {
    private static final Pattern STANDARD = Pattern.compile("INTERVAL '(-?)([^']+)' (\\w+).*");
    private static final List<String> UNITS = List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");

    /** Months or seconds in each unit. */
    private static final List<Integer> SIZES = List.of(12, 1, 86_400, 3_600, 60, 1);

    private HiveIntervals() {}

    /** Text in any other form is left as it is, to be seen as a difference. */
    static String of(String text) {
        Matcher interval = STANDARD.matcher(text);
        if (!interval.matches()) {
            return text;
        }
        int first = UNITS.indexOf(interval.group(3));
        String[] fields = interval.group(2).split("[- :]", -1);
        BigDecimal total = BigDecimal.ZERO;
        for (int index = 0; index < fields.length; index++) {
            total = total.add(new BigDecimal(fields[index]).multiply(BigDecimal.valueOf(SIZES.get(first + index))));
        }
        long whole = total.longValue();
        if (first < UNITS.indexOf("DAY")) {
            return interval.group(1) + whole / 12 + "-" + whole % 12;
        }
        Duration time = Duration.ofSeconds(whole);
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%09d",
                interval.group(1),
                time.toDays(),
                time.toHoursPart(),
                time.toMinutesPart(),
                time.toSecondsPart(),
                total.remainder(BigDecimal.ONE).movePointRight(9).intValue());
    }
}
