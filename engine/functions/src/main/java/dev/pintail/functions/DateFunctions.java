package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.BOOLEAN;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Functions that take dates and timestamps apart, and that build and move them. */
final class DateFunctions {
    private static final String LOCAL = Datetimes.local("$0", TIMESTAMP);

    /** The parts of a date, by the names that {@code extract} knows. Each is a template over the date. */
    private static final Map<String, String> DATE_PARTS = bySynonym(Map.of(
            "year y years yr yrs", "year($0)",
            "yearofweek", "isoyear($0)",
            "quarter qtr", "quarter($0)",
            "month mon mons months", "month($0)",
            "week w weeks", "weekofyear($0)",
            "day d days", "day($0)",
            "dayofweek dow", "dayofweek($0) + 1",
            "dayofweek_iso dow_iso", "isodow($0)",
            "doy", "dayofyear($0)"));

    private static final Map<String, String> TIME_PARTS = bySynonym(Map.of(
            "hour h hours hr hrs", "hour(" + LOCAL + ")",
            "minute m min mins minutes", "minute(" + LOCAL + ")"));

    private static final Map<String, String> INTERVAL_FIELDS = bySynonym(Map.of(
            "y years yr yrs",
            "year",
            "mon mons months",
            "month",
            "d days",
            "day",
            "h hours hr hrs",
            "hour",
            "m min mins minutes",
            "minute",
            "second s sec seconds secs",
            "second"));

    /** Turns Spark's name for a unit into the kernel's, or into null if it is none of them. */
    private static final String UNIT = """
            CASE WHEN lower(%1$s) IN ('year', 'yyyy', 'yy') THEN 'year' WHEN lower(%1$s) IN ('mon', 'mm') THEN 'month' \
            WHEN lower(%1$s) IN ('quarter', 'month', 'week') THEN lower(%1$s) %2$s END""";

    private static final String TIME_UNITS = """
            WHEN lower($0) = 'dd' THEN 'day' \
            WHEN lower($0) IN ('day', 'hour', 'minute', 'second', 'millisecond', 'microsecond') THEN lower($0)""";

    private DateFunctions() {}

    static void define(Registry registry) {
        registry.differs("date_add", "It fails on a day count that overflows.");
        defineParts(registry);
        registry.scalar("date_add dateadd", call -> addDays(call, "($0 + $1)"));
        registry.scalar("date_sub", call -> addDays(call, "($0 - $1)"));
        registry.sql("datediff date_diff", List.of(DATE, DATE), INT, "CAST($0 - $1 AS INTEGER)");
        registry.sql("add_months", List.of(DATE, INT), DATE, "CAST($0 + to_months($1) AS DATE)");
        String months = "pintail_months_between(epoch_us($0), epoch_us($1), %s)";
        registry.sql("months_between", List.of(TIMESTAMP, TIMESTAMP), DOUBLE, months.formatted("true"));
        registry.sql("months_between", List.of(TIMESTAMP, TIMESTAMP, BOOLEAN), DOUBLE, months.formatted("$2"));
        registry.callback("months_between", List.of(BIGINT, BIGINT, BOOLEAN), DOUBLE, values -> {
            double exact =
                    monthsBetween(Datetimes.atMicros((long) values.get(0)), Datetimes.atMicros((long) values.get(1)));
            return (boolean) values.get(2) ? Math.round(exact * 1e8) / 1e8 : exact;
        });
        registry.sql("dayname", List.of(DATE), STRING, "left(dayname($0), 3)");
        registry.sql("monthname", List.of(DATE), STRING, "left(monthname($0), 3)");
        registry.sql(
                "next_day",
                List.of(DATE, STRING),
                DATE,
                "CASE WHEN $0 IS NOT NULL THEN $0 + CAST((pintail_weekday($1) - isodow($0) + 6) % 7 + 1 AS INTEGER) END");
        registry.callback("weekday", List.of(STRING), INT, values -> weekday((String) values.getFirst()));
        registry.sql("last_day", List.of(DATE), DATE, "last_day($0)");
        registry.sql(
                "trunc", List.of(DATE, STRING), DATE, "CAST(date_trunc(" + UNIT.formatted("$1", "") + ", $0) AS DATE)");
        String truncated =
                "date_trunc(" + UNIT.formatted("$0", TIME_UNITS) + ", " + Datetimes.local("$1", TIMESTAMP) + ")";
        registry.sql("date_trunc", List.of(STRING, TIMESTAMP), TIMESTAMP, Datetimes.fromLocal(truncated, TIMESTAMP));
        registry.sql("make_date", List.of(INT, INT, INT), DATE, Datetimes.fromDays("pintail_make_date($0, $1, $2)"));
        registry.callback(
                "make_date",
                List.of(INT, INT, INT),
                INT,
                values -> days((int) values.get(0), (int) values.get(1), (int) values.get(2)));
        registry.sql("unix_date", List.of(DATE), INT, Datetimes.days("$0"));
        registry.sql("date_from_unix_date", List.of(INT), DATE, Datetimes.fromDays("$0"));
        registry.sql("unix_micros", List.of(TIMESTAMP), BIGINT, "epoch_us($0)");
        registry.sql("timestamp_micros", List.of(BIGINT), TIMESTAMP, Datetimes.fromMicros("$0", TIMESTAMP));
    }

    private static void defineParts(Registry registry) {
        Map.of(
                        "year",
                        "year",
                        "quarter",
                        "quarter",
                        "month",
                        "month",
                        "weekofyear",
                        "week",
                        "day dayofmonth",
                        "day",
                        "dayofweek",
                        "dow",
                        "dayofyear",
                        "doy")
                .forEach((names, part) -> part(registry, names, DATE, Objects.requireNonNull(DATE_PARTS.get(part))));
        part(registry, "weekday", DATE, "isodow($0) - 1");
        for (String part : List.of("hour", "minute", "second")) {
            part(registry, part, TIMESTAMP, part + "(" + LOCAL + ")");
        }
        registry.scalar("extract date_part datepart", DateFunctions::extract);
    }

    private static void part(Registry registry, String names, DataType source, String template) {
        registry.sql(names, List.of(source), INT, KernelSql.cast(template, INT));
    }

    private static ScalarCall extract(Call call) {
        call.requireSize(2);
        String field = call.text(0)
                .orElseThrow(() -> call.mismatch("the literal name of a field"))
                .toLowerCase(Locale.ROOT);
        if (Types.isInterval(call.type(1))) {
            return IntervalFunctions.extract(call, Objects.requireNonNullElse(INTERVAL_FIELDS.get(field), field));
        }
        if ("second".equals(INTERVAL_FIELDS.get(field))) {
            DecimalType type = new DecimalType(8, 6);
            String seconds = "(CAST(microsecond(" + LOCAL + ") AS DECIMAL(8,0)) * 0.000001)";
            return call.as(call.parameters(2, STRING, TIMESTAMP), type, Sql.fill(seconds, "$1"));
        }
        String template = DATE_PARTS.getOrDefault(field, TIME_PARTS.get(field));
        if (template == null) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE,
                    Texts.quote(field) + " is not a field of a date or timestamp, such as year, dow or second");
        }
        DataType source = DATE_PARTS.containsKey(field) ? DATE : TIMESTAMP;
        return call.as(call.parameters(2, STRING, source), INT, KernelSql.cast(Sql.fill(template, "$1"), INT));
    }

    private static ScalarCall addDays(Call call, String template) {
        if (call.size() == 3) {
            throw call.unsupported("with a unit");
        }
        List<DataType> parameters = call.parameters(2, DATE, INT);
        if (call.type(1) != STRING && !Coercion.wider(call.type(1), INT).equals(Optional.of(INT))) {
            throw call.mismatch("a date and an int");
        }
        return call.as(parameters, DATE, template);
    }

    /** Whole months between like days or between months' last days. Otherwise the rest counts in months of 31 days. */
    private static double monthsBetween(ZonedDateTime end, ZonedDateTime start) {
        long months = YearMonth.from(start).until(YearMonth.from(end), ChronoUnit.MONTHS);
        int days = end.getDayOfMonth() - start.getDayOfMonth();
        if (days == 0
                || (end.plusDays(1).getDayOfMonth() == 1 && start.plusDays(1).getDayOfMonth() == 1)) {
            return months;
        }
        long seconds = Duration.ofDays(days).toSeconds()
                + end.toLocalTime().toSecondOfDay()
                - start.toLocalTime().toSecondOfDay();
        return months + seconds / (double) Duration.ofDays(31).toSeconds();
    }

    /** The number of a day, from 1 for Monday, by its name or the first two or three letters of that. */
    private static int weekday(String name) {
        return Stream.of(DayOfWeek.values())
                .filter(day -> Stream.of(2, 3, day.name().length())
                        .anyMatch(length -> day.name().substring(0, length).equalsIgnoreCase(name)))
                .findFirst()
                .orElseThrow(() ->
                        new PintailException(ErrorCode.INVALID_VALUE, Texts.quote(name) + " is not a day of the week"))
                .getValue();
    }

    private static int days(int year, int month, int day) {
        try {
            return Math.toIntExact(LocalDate.of(year, month, day).toEpochDay());
        } catch (DateTimeException | ArithmeticException _) {
            throw new PintailException(
                    ErrorCode.INVALID_VALUE,
                    "There is no date with year %d, month %d and day %d".formatted(year, month, day));
        }
    }

    private static Map<String, String> bySynonym(Map<String, String> templates) {
        Map<String, String> result = new HashMap<>();
        templates.forEach((names, template) -> List.of(names.split(" ")).forEach(name -> result.put(name, template)));
        return Map.copyOf(result);
    }
}
