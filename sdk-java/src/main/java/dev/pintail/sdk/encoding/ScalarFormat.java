package dev.pintail.sdk.encoding;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** The tagged form of a class whose values have no parts of other classes. It is canonical, and keeps their order. */
record ScalarFormat<T>(Class<T> type, BiConsumer<OrderedOutput, T> writer, Function<OrderedInput, T> reader) {
    /** A format's position here is part of its tag. */
    static final List<ScalarFormat<?>> ALL = List.of(
            integer(Boolean.class, value -> value ? 1 : 0, count -> count != 0),
            integer(Byte.class, Byte::longValue, count -> (byte) count),
            integer(Short.class, Short::longValue, count -> (short) count),
            integer(Character.class, value -> value, count -> (char) count),
            new ScalarFormat<>(Float.class, (out, value) -> out.writeDouble(value), in -> (float) in.readDouble()),
            new ScalarFormat<>(BigInteger.class, OrderedOutput::writeBigInteger, OrderedInput::readBigInteger),
            new ScalarFormat<>(BigDecimal.class, OrderedOutput::writeBigDecimal, OrderedInput::readBigDecimal),
            pair(UUID.class, UUID::getMostSignificantBits, UUID::getLeastSignificantBits, UUID::new),
            integer(LocalDate.class, LocalDate::toEpochDay, LocalDate::ofEpochDay),
            integer(LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay),
            integer(Year.class, Year::getValue, year -> Year.of((int) year)),
            integer(
                    ZoneOffset.class,
                    offset -> -offset.getTotalSeconds(),
                    seconds -> ZoneOffset.ofTotalSeconds((int) -seconds)),
            pair(
                    YearMonth.class,
                    YearMonth::getYear,
                    YearMonth::getMonthValue,
                    (year, month) -> YearMonth.of((int) year, (int) month)),
            pair(
                    MonthDay.class,
                    MonthDay::getMonthValue,
                    MonthDay::getDayOfMonth,
                    (month, day) -> MonthDay.of((int) month, (int) day)),
            pair(Instant.class, Instant::getEpochSecond, Instant::getNano, Instant::ofEpochSecond),
            pair(Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds),
            pair(
                    LocalDateTime.class,
                    time -> time.toEpochSecond(ZoneOffset.UTC),
                    time -> time.getLong(ChronoField.NANO_OF_SECOND),
                    (seconds, nanos) -> LocalDateTime.ofEpochSecond(seconds, (int) nanos, ZoneOffset.UTC)),
            new ScalarFormat<>(
                    Period.class, ScalarFormat::writePeriod, in -> Period.of(in.readInt(), in.readInt(), in.readInt())),
            new ScalarFormat<>(OffsetDateTime.class, ScalarFormat::writeOffsetTime, ScalarFormat::readOffsetTime),
            new ScalarFormat<>(
                    ZonedDateTime.class,
                    (out, time) -> {
                        writeOffsetTime(out, time.toOffsetDateTime());
                        out.writeString(time.getZone().getId());
                    },
                    in -> readOffsetTime(in).atZoneSameInstant(ZoneId.of(in.readString()))),
            integer(Date.class, Date::getTime, Date::new),
            pair(
                    Timestamp.class,
                    time -> time.toInstant().getEpochSecond(),
                    Timestamp::getNanos,
                    (seconds, nanos) -> Timestamp.from(Instant.ofEpochSecond(seconds, nanos))));

    private interface FromPair<T> {
        T of(long first, long second);
    }

    void write(OrderedOutput output, Object value) {
        writer.accept(output, type.cast(value));
    }

    private static <T> ScalarFormat<T> integer(Class<T> type, ToLongFunction<T> count, LongFunction<T> fromCount) {
        return new ScalarFormat<>(
                type, (out, value) -> out.writeLong(count.applyAsLong(value)), in -> fromCount.apply(in.readLong()));
    }

    private static <T> ScalarFormat<T> pair(
            Class<T> type, ToLongFunction<T> first, ToLongFunction<T> second, FromPair<T> fromPair) {
        BiConsumer<OrderedOutput, T> writer = (out, value) -> {
            out.writeLong(first.applyAsLong(value));
            out.writeLong(second.applyAsLong(value));
        };
        return new ScalarFormat<>(type, writer, in -> fromPair.of(in.readLong(), in.readLong()));
    }

    private static void writePeriod(OrderedOutput output, Period period) {
        output.writeLong(period.getYears());
        output.writeLong(period.getMonths());
        output.writeLong(period.getDays());
    }

    private static void writeOffsetTime(OrderedOutput output, OffsetDateTime time) {
        output.writeLong(time.toEpochSecond());
        output.writeLong(time.getNano());
        output.writeLong(time.getOffset().getTotalSeconds());
    }

    private static OffsetDateTime readOffsetTime(OrderedInput input) {
        Instant instant = Instant.ofEpochSecond(input.readLong(), input.readLong());
        return instant.atOffset(ZoneOffset.ofTotalSeconds(input.readInt()));
    }
}
