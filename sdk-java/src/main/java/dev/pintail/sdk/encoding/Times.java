package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Primitive;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;

/** Dates, timestamps and intervals as the counts that columns hold. */
final class Times {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;

    private Times() {}

    static Instant instant(long micros) {
        return Instant.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO);
    }

    /**
     * A value as a count of its type's unit. Nanoseconds are dropped.
     *
     * @throws ClassCastException if the type is not one that holds the value's class
     */
    static long count(Object value, Primitive type) {
        try {
            return switch (type) {
                case DATE ->
                    Math.toIntExact((value instanceof Date date ? date.toLocalDate() : (LocalDate) value).toEpochDay());
                case TIMESTAMP ->
                    micros(value instanceof Timestamp timestamp ? timestamp.toInstant() : (Instant) value);
                case TIMESTAMP_NTZ -> micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
                case YEAR_MONTH_INTERVAL, YEAR_INTERVAL, MONTH_INTERVAL -> months((Period) value);
                case DAY_INTERVAL -> days((Duration) value);
                case DAY_TIME_INTERVAL,
                        DAY_HOUR_INTERVAL,
                        DAY_MINUTE_INTERVAL,
                        HOUR_INTERVAL,
                        HOUR_MINUTE_INTERVAL,
                        HOUR_SECOND_INTERVAL,
                        MINUTE_INTERVAL,
                        MINUTE_SECOND_INTERVAL,
                        SECOND_INTERVAL -> micros((Duration) value);
                default -> throw new IllegalArgumentException(type + " is not a time");
            };
        } catch (ArithmeticException e) {
            throw new PintailException(ErrorCode.ARITHMETIC_OVERFLOW, value + " does not fit in " + type.typeName(), e);
        }
    }

    private static long months(Period period) {
        if (!period.equals(period.withDays(0))) {
            throw new ArithmeticException("It has days");
        }
        return Math.toIntExact(period.toTotalMonths());
    }

    private static long days(Duration duration) {
        if (!duration.equals(Duration.ofDays(duration.toDays()))) {
            throw new ArithmeticException("It has part of a day");
        }
        return duration.toDays();
    }

    private static long micros(Instant instant) {
        return micros(instant.getEpochSecond(), instant.getNano());
    }

    private static long micros(Duration duration) {
        return micros(duration.getSeconds(), duration.getNano());
    }

    private static long micros(long seconds, int nanos) {
        // The earliest second overflows on its own, though a time late in it does not.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, MICROS_PER_SECOND),
                nanos / NANOS_PER_MICRO - borrowed * MICROS_PER_SECOND);
    }
}
