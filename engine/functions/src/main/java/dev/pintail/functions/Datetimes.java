package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP_NTZ;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;

/**
 * Moves between the kernel's dates and timestamps by way of their microseconds. The zone is UTC, so this is exact, and
 * it avoids the kernel's slow calendar for zoned values.
 */
final class Datetimes {
    static final long MICROS_PER_SECOND = 1_000_000;
    static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    /** The zone by name, which patterns print as UTC where they would print its offset as Z. */
    private static final ZoneId ZONE = ZoneId.of("UTC");

    private Datetimes() {}

    /** A date or timestamp as a kernel value that has no zone. */
    static String local(String sql, DataType type) {
        return type == TIMESTAMP ? fromMicros("epoch_us(" + sql + ")", TIMESTAMP_NTZ) : sql;
    }

    static String fromLocal(String sql, DataType type) {
        return type == TIMESTAMP ? fromMicros("epoch_us(" + sql + ")", TIMESTAMP) : KernelSql.cast(sql, type);
    }

    static String fromMicros(String sql, DataType type) {
        return (type == TIMESTAMP ? "make_timestamptz(" : "make_timestamp(") + sql + ")";
    }

    static String fromDays(String sql) {
        return "(DATE '1970-01-01' + " + sql + ")";
    }

    static String days(String sql) {
        return "CAST(" + sql + " - DATE '1970-01-01' AS INTEGER)";
    }

    /** The whole seconds from 1970, rounded down. */
    static String seconds(String sql) {
        return "CAST(floor(CAST(epoch_us(" + sql + ") AS DECIMAL(19,0)) * 0.000001) AS BIGINT)";
    }

    static long toMicros(Instant instant) {
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), MICROS_PER_SECOND), instant.getNano() / 1000);
    }

    static ZonedDateTime atMicros(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(ZONE);
    }
}
