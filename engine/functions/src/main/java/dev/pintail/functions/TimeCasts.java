package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;

import dev.pintail.protocol.type.DataType;
import java.util.Optional;

/** Casts among dates and timestamps, and between those and numbers. */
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
        return IntervalCasts.between(from, to, onError);
    }

    private static Conversion timestampToNumber(DataType to, OnError onError) {
        if (Types.isInteger(to)) {
            return Conversion.of(onError.cast(Datetimes.seconds("$0"), to), to);
        }
        return Conversion.of("(epoch_us($0) / 1e6)", DOUBLE).then(Casts.conversion(DOUBLE, to, onError));
    }
}
