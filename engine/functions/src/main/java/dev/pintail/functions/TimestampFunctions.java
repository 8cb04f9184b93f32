package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP_NTZ;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Primitive;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;

/** Functions that build timestamps, move them by a unit or between zones, and count between them. */
final class TimestampFunctions {
    private static final DecimalType SECONDS = new DecimalType(16, 6);
    private static final int MONTHS_PER_QUARTER = 3;

    private TimestampFunctions() {}

    static void define(Registry registry) {
        defineCounts(registry);
        registry.scalar("timestampadd", call -> {
            call.requireSize(3);
            DataType type = call.type(2) == TIMESTAMP_NTZ ? TIMESTAMP_NTZ : TIMESTAMP;
            return call.as(
                    call.parameters(3, STRING, BIGINT, type),
                    type,
                    Datetimes.fromMicros("pintail_timestampadd($0, $1, epoch_us($2))", type));
        });
        registry.callback(
                "timestampadd",
                List.of(STRING, BIGINT, BIGINT),
                BIGINT,
                values -> moved(local(values.get(2)), (long) values.get(1), unit((String) values.get(0))));
        registry.sql(
                "timestampdiff",
                List.of(STRING, TIMESTAMP, TIMESTAMP),
                BIGINT,
                "pintail_timestampdiff($0, epoch_us($1), epoch_us($2))");
        registry.callback(
                "timestampdiff",
                List.of(STRING, BIGINT, BIGINT),
                BIGINT,
                values -> between(local(values.get(1)), local(values.get(2)), unit((String) values.get(0))));
        defineZones(registry);
        registry.fallibleCallback(
                "make_timestamp", List.of(INT, INT, INT, INT, INT, BIGINT, STRING), BIGINT, TimestampFunctions::made);
        for (OnError onError : OnError.values()) {
            defineMaking(registry, onError);
        }
    }

    private static void defineCounts(Registry registry) {
        registry.scalar("unix_seconds", call -> count(call, Datetimes.seconds("$0")));
        registry.scalar(
                "unix_millis",
                call -> count(call, "CAST(floor(CAST(epoch_us($0) AS DECIMAL(19,0)) * 0.001) AS BIGINT)"));
        registry.scalar("timestamp_millis", call -> {
            call.requireSize(1);
            call.require(0, Types::isInteger, "an integer");
            return call.as(List.of(BIGINT), TIMESTAMP, Datetimes.fromMicros("$0 * 1000", TIMESTAMP));
        });
        registry.scalar("timestamp_seconds", call -> {
            call.requireSize(1);
            call.require(0, Types::isNumber, "a number");
            DataType type = call.number(0);
            if (type instanceof DecimalType decimal && decimal.scale() > SECONDS.scale()) {
                throw call.unsupported("on a decimal that is finer than a microsecond");
            }
            String seconds = Types.isFloating(type) ? "(CASE WHEN isfinite($0) THEN $0 END)" : "$0";
            return call.as(
                    List.of(type),
                    TIMESTAMP,
                    Casts.conversion(type, TIMESTAMP, OnError.FAIL)
                            .apply(Term.of(seconds, type))
                            .sql());
        });
    }

    private static void defineZones(Registry registry) {
        registry.callback("change_zone", List.of(STRING, STRING, BIGINT), BIGINT, values -> {
            try {
                return micros(local(values.get(2))
                        .atZone(DatetimeText.zone((String) values.get(0)))
                        .withZoneSameInstant(DatetimeText.zone((String) values.get(1)))
                        .toLocalDateTime());
            } catch (DateTimeException e) {
                throw new PintailException(ErrorCode.INVALID_VALUE, "A time zone is not valid: " + e.getMessage());
            }
        });
        List<Primitive> zoned = List.of(TIMESTAMP, STRING);
        registry.sql("from_utc_timestamp", zoned, TIMESTAMP, rezoned("'UTC', $1, epoch_us($0)", TIMESTAMP));
        registry.sql("to_utc_timestamp", zoned, TIMESTAMP, rezoned("$1, 'UTC', epoch_us($0)", TIMESTAMP));
        registry.sql(
                "convert_timezone",
                List.of(STRING, TIMESTAMP_NTZ),
                TIMESTAMP_NTZ,
                rezoned("'UTC', $0, epoch_us($1)", TIMESTAMP_NTZ));
        registry.sql(
                "convert_timezone",
                List.of(STRING, STRING, TIMESTAMP_NTZ),
                TIMESTAMP_NTZ,
                rezoned("$0, $1, epoch_us($2)", TIMESTAMP_NTZ));
        registry.sql("current_timezone", List.of(), STRING, KernelSql.cast("'UTC'", STRING));
    }

    private static void defineMaking(Registry registry, OnError onError) {
        List<DataType> fields = List.of(INT, INT, INT, INT, INT, SECONDS);
        List<DataType> zoned = List.of(INT, INT, INT, INT, INT, SECONDS, STRING);
        String instants = onError.named("make_timestamp") + " " + onError.named("make_timestamp_ltz");
        String parts = "$0, $1, $2, $3, $4, CAST(CAST($5 AS DECIMAL(38,6)) * 1000000 AS BIGINT)";
        String inUtc = onError.callback("make_timestamp", parts, "'UTC'");
        registry.sql(instants, fields, TIMESTAMP, Datetimes.fromMicros(inUtc, TIMESTAMP));
        registry.sql(
                instants,
                zoned,
                TIMESTAMP,
                Datetimes.fromMicros(onError.callback("make_timestamp", parts, "$6"), TIMESTAMP));
        registry.sql(
                onError.named("make_timestamp_ntz"), fields, TIMESTAMP_NTZ, Datetimes.fromMicros(inUtc, TIMESTAMP_NTZ));
    }

    private static ScalarCall count(Call call, String template) {
        call.requireSize(1);
        call.require(0, TIMESTAMP::equals, "a timestamp");
        return call.as(List.of(TIMESTAMP), BIGINT, template);
    }

    private static String rezoned(String arguments, Primitive type) {
        return Datetimes.fromMicros(OnError.FAIL.callback("change_zone", arguments), type);
    }

    /** Sixty whole seconds are allowed, and begin the next minute. */
    private static long made(List<Object> values) {
        long micros = (long) values.get(5);
        try {
            if (micros < 0 || micros > 60 * Datetimes.MICROS_PER_SECOND) {
                throw new DateTimeException("The seconds are not from 0 to 60");
            }
            return Datetimes.toMicros(LocalDateTime.of(
                            (int) values.get(0), (int) values.get(1), (int) values.get(2), (int) values.get(3), (int)
                                    values.get(4))
                    .plus(micros, ChronoUnit.MICROS)
                    .atZone(DatetimeText.zone((String) values.get(6)))
                    .toInstant());
        } catch (DateTimeException | ArithmeticException e) {
            throw new PintailException(ErrorCode.INVALID_VALUE, "There is no such timestamp: " + e.getMessage());
        }
    }

    private static long moved(LocalDateTime start, long amount, TemporalUnit unit) {
        try {
            // Java adds the whole years of many quarters first, and so can lose a leap day.
            return micros(
                    unit.equals(IsoFields.QUARTER_YEARS)
                            ? start.plusMonths(Math.multiplyExact(amount, MONTHS_PER_QUARTER))
                            : start.plus(amount, unit));
        } catch (DateTimeException | ArithmeticException _) {
            throw new PintailException(ErrorCode.ARITHMETIC_OVERFLOW, "timestampadd overflows");
        }
    }

    private static long between(LocalDateTime start, LocalDateTime end, TemporalUnit unit) {
        try {
            return unit.between(start, end);
        } catch (ArithmeticException _) {
            throw new PintailException(ErrorCode.ARITHMETIC_OVERFLOW, "timestampdiff overflows");
        }
    }

    private static TemporalUnit unit(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "year" -> ChronoUnit.YEARS;
            case "quarter" -> IsoFields.QUARTER_YEARS;
            case "month" -> ChronoUnit.MONTHS;
            case "week" -> ChronoUnit.WEEKS;
            case "day", "dayofyear" -> ChronoUnit.DAYS;
            case "hour" -> ChronoUnit.HOURS;
            case "minute" -> ChronoUnit.MINUTES;
            case "second" -> ChronoUnit.SECONDS;
            case "millisecond" -> ChronoUnit.MILLIS;
            case "microsecond" -> ChronoUnit.MICROS;
            default ->
                throw new PintailException(
                        ErrorCode.UNSUPPORTED, "The unit " + Texts.quote(name) + " is not supported");
        };
    }

    private static LocalDateTime local(Object micros) {
        return Datetimes.atMicros((long) micros).toLocalDateTime();
    }

    private static long micros(LocalDateTime local) {
        return Datetimes.toMicros(local.toInstant(ZoneOffset.UTC));
    }
}
