package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DAY_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DAY_TIME_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import java.util.Optional;

/** Casts among dates, timestamps and intervals, and between those and numbers. */
final class TimeCasts {
    /** A template for the exact microseconds in a number of seconds. */
    private static final String MICROS = "$0 * CAST(1000000 AS DECIMAL(19,0))";

    private TimeCasts() {}

    static Optional<Conversion> between(DataType from, DataType to, OnError onError) {
        if (Types.isDatetime(from) && Types.isDatetime(to)) {
            return Optional.of(Conversion.of(Datetimes.fromLocal(Datetimes.local("$0", from), to), to));
        }
        if (from == TIMESTAMP && Types.isNumber(to)) {
            return Optional.of(timestampToNumber(to, onError));
        }
        if (Types.isNumber(from) && to == TIMESTAMP) {
            String micros = Types.isFloating(from) ? "trunc(CAST($0 AS DOUBLE) * 1e6)" : "trunc(" + MICROS + ")";
            return Optional.of(Conversion.of(Datetimes.fromMicros(onError.cast(micros, BIGINT), to), to));
        }
        if (from == DAY_INTERVAL && to == DAY_TIME_INTERVAL) {
            return Optional.of(
                    Conversion.of(onError.cast("CAST($0 AS HUGEINT) * " + Datetimes.MICROS_PER_DAY, to), to));
        }
        if (from == DAY_TIME_INTERVAL && to == DAY_INTERVAL) {
            return Optional.of(Conversion.of(KernelSql.cast("$0 // " + Datetimes.MICROS_PER_DAY, to), to));
        }
        if (Types.isExact(from) && Types.isInterval(to)) {
            return Optional.of(Conversion.of(onError.cast(to == DAY_TIME_INTERVAL ? MICROS : "$0", to), to));
        }
        if (Types.isInterval(from) && Types.isExact(to)) {
            return Optional.of(intervalToNumber(from, to, onError));
        }
        return Optional.empty();
    }

    private static Conversion timestampToNumber(DataType to, OnError onError) {
        if (Types.isInteger(to)) {
            return Conversion.of(onError.cast(Datetimes.seconds("$0"), to), to);
        }
        return Conversion.of("(epoch_us($0) / 1e6)", DOUBLE).then(Casts.conversion(DOUBLE, to, onError));
    }

    private static Conversion intervalToNumber(DataType from, DataType to, OnError onError) {
        // Spark counts in an interval's last field, and only a day interval's type records which that is.
        if (from != DAY_INTERVAL) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Casting " + from.typeName() + " to a number is not supported");
        }
        return Conversion.of("$0", INT).then(Casts.conversion(INT, to, onError));
    }
}
