package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.YEAR_MONTH_INTERVAL;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Holds the kernel's calendar to java.time, which is Spark's, from before year 0 to after year 9999. */
class DateFunctionsTest {
    private static final List<LocalDateTime> MOMENTS = new Random(3)
            .longs(400, -100_000_000_000_000_000L, 300_000_000_000_000_000L)
            .mapToObj(micros -> LocalDateTime.of(1970, 1, 1, 0, 0).plus(micros, ChronoUnit.MICROS))
            .toList();
    private static final Value TEXT = Value.column("a", STRING);
    private static final Value MOMENT = TEXT.cast(TIMESTAMP);

    @Test
    void takesDatesApart() throws SQLException {
        check(Value.call("year", MOMENT), LocalDateTime::getYear);
        check(Value.call("quarter", MOMENT), moment -> moment.get(IsoFields.QUARTER_OF_YEAR));
        check(Value.call("weekofyear", MOMENT), moment -> moment.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        check(Value.call("dayofyear", MOMENT), LocalDateTime::getDayOfYear);
        check(Value.call("dayofweek", MOMENT), moment -> moment.get(WeekFields.SUNDAY_START.dayOfWeek()));
        check(Value.call("hour", MOMENT), LocalDateTime::getHour);
        check(Value.call("second", MOMENT), LocalDateTime::getSecond);
        check(MOMENT.cast(BIGINT), moment -> moment.toEpochSecond(ZoneOffset.UTC));
    }

    @Test
    void movesDates() throws SQLException {
        check(
                Value.call("add_months", MOMENT, Value.literal(-13, INT)),
                moment -> moment.toLocalDate().minusMonths(13));
        check(
                Value.call("date_add", MOMENT, Value.literal(400, INT)),
                moment -> moment.toLocalDate().plusDays(400));
        check(Value.call("last_day", MOMENT), moment -> moment.toLocalDate().with(TemporalAdjusters.lastDayOfMonth()));
        check(
                Value.call("trunc", MOMENT, Value.literal("WEEK", STRING)),
                moment -> moment.toLocalDate().with(DayOfWeek.MONDAY));
        check(
                Value.call("trunc", MOMENT, Value.literal("yy", STRING)),
                moment -> moment.toLocalDate().withDayOfYear(1));
        check(
                Value.call("date_trunc", Value.literal("minute", STRING), MOMENT),
                moment -> text(moment.truncatedTo(ChronoUnit.MINUTES)));
        check(Value.call("+", MOMENT, Value.literal(1, YEAR_MONTH_INTERVAL)), moment -> text(moment.plusMonths(1)));
    }

    @Test
    void readsAndWritesText() throws SQLException {
        check(MOMENT, DateFunctionsTest::text);
        check(TEXT.cast(DATE), LocalDateTime::toLocalDate);
    }

    private static void check(Value value, Function<LocalDateTime, Object> expected) throws SQLException {
        assertThat(Kernel.show(
                        value,
                        Kernel.rows(
                                STRING,
                                MOMENTS.stream().map(DateFunctionsTest::text).toList())))
                .isEqualTo(MOMENTS.stream().map(expected).map(Object::toString).toList());
    }

    private static String text(LocalDateTime moment) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment).replace('T', ' ');
    }
}
