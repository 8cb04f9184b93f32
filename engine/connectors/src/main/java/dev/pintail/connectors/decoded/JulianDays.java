package dev.pintail.connectors.decoded;

import java.time.LocalDate;

/** Moves days and times out of the hybrid calendar, which is Julian before 1582-10-15, keeping their year, month and day as Spark does. */
public final class JulianDays {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int DAYS_PER_CYCLE = 4 * 365 + 1;
    /** The first of March in the Julian year 0, in days from 1970. A cycle that starts there ends with its leap day. */
    private static final long ORIGIN = -719_470;

    private JulianDays() {}

    /** A leap day that the Gregorian calendar lacks becomes the first of March. */
    public static long day(long hybrid) {
        if (hybrid >= FIRST_GREGORIAN_DAY) {
            return hybrid;
        }
        long ofCycle = Math.floorMod(hybrid - ORIGIN, DAYS_PER_CYCLE);
        long years = Math.min(3, ofCycle / 365);
        int year = Math.toIntExact(4 * Math.floorDiv(hybrid - ORIGIN, DAYS_PER_CYCLE) + years);
        return LocalDate.of(year, 3, 1).toEpochDay() + ofCycle - 365 * years;
    }

    /** The same for a time in UTC. */
    public static long micros(long hybrid) {
        long day = Math.floorDiv(hybrid, MICROS_PER_DAY);
        return hybrid + (day(day) - day) * MICROS_PER_DAY;
    }
}
