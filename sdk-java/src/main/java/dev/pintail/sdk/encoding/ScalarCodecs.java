package dev.pintail.sdk.encoding;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.BINARY;
import static dev.pintail.protocol.type.Primitive.BOOLEAN;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.DAY_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DAY_TIME_INTERVAL;
import static dev.pintail.protocol.type.Primitive.DOUBLE;
import static dev.pintail.protocol.type.Primitive.FLOAT;
import static dev.pintail.protocol.type.Primitive.INT;
import static dev.pintail.protocol.type.Primitive.SMALLINT;
import static dev.pintail.protocol.type.Primitive.STRING;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP;
import static dev.pintail.protocol.type.Primitive.TIMESTAMP_NTZ;
import static dev.pintail.protocol.type.Primitive.TINYINT;
import static dev.pintail.protocol.type.Primitive.VOID;
import static dev.pintail.protocol.type.Primitive.YEAR_MONTH_INTERVAL;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.NanoTimestampType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.TimeType;
import dev.pintail.sdk.batch.VectorBuilder;
import dev.pintail.sdk.batch.VectorReader;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The codecs of values that have no parts. */
final class ScalarCodecs {
    private static final int DECIMAL_SCALE = 18;
    private static final Map<Class<?>, Codec> BY_CLASS = byClass();

    private ScalarCodecs() {}

    /** The codec of a class, or null if it is not a scalar. */
    static @Nullable Codec of(Class<?> type) {
        return type.isEnum()
                ? enumeration(type)
                : BY_CLASS.get(MethodType.methodType(type).wrap().returnType());
    }

    /** The codec of the class that a row holds this type in. It also writes narrower numbers, and JDBC's times. */
    static Codec of(Primitive type) {
        return switch (type) {
            case VOID ->
                new Codec(VOID, (in, row) -> null, (out, value) -> {
                    throw mismatch(value, VOID);
                });
            case BOOLEAN -> new Codec(type, VectorReader::booleanAt, (out, value) -> out.addBoolean((Boolean) value));
            case TINYINT -> new Codec(type, (in, row) -> (byte) in.longAt(row), ScalarCodecs::addInteger);
            case SMALLINT -> new Codec(type, (in, row) -> (short) in.longAt(row), ScalarCodecs::addInteger);
            case INT -> new Codec(type, (in, row) -> (int) in.longAt(row), ScalarCodecs::addInteger);
            case BIGINT -> new Codec(type, VectorReader::longAt, ScalarCodecs::addInteger);
            case FLOAT -> new Codec(type, (in, row) -> (float) in.doubleAt(row), ScalarCodecs::addReal);
            case DOUBLE -> new Codec(type, VectorReader::doubleAt, ScalarCodecs::addReal);
            case STRING -> new Codec(type, VectorReader::stringAt, (out, value) -> out.addString((String) value));
            case BINARY ->
                new Codec(
                        type,
                        VectorReader::bytesAt,
                        (out, value) -> out.addBytes((byte[]) value, 0, ((byte[]) value).length));
            case DATE -> time(type, LocalDate::ofEpochDay);
            case TIMESTAMP -> time(type, Times::instant);
            case TIMESTAMP_NTZ -> time(type, micros -> LocalDateTime.ofInstant(Times.instant(micros), ZoneOffset.UTC));
            case YEAR_MONTH_INTERVAL, YEAR_INTERVAL, MONTH_INTERVAL ->
                time(type, months -> Period.ofMonths((int) months).normalized());
            case DAY_INTERVAL -> time(type, Duration::ofDays);
            case DAY_TIME_INTERVAL,
                    DAY_HOUR_INTERVAL,
                    DAY_MINUTE_INTERVAL,
                    HOUR_INTERVAL,
                    HOUR_MINUTE_INTERVAL,
                    HOUR_SECOND_INTERVAL,
                    MINUTE_INTERVAL,
                    MINUTE_SECOND_INTERVAL,
                    SECOND_INTERVAL -> time(type, micros -> Duration.of(micros, ChronoUnit.MICROS));
        };
    }

    static Codec of(DecimalType type) {
        return new Codec(type, VectorReader::decimalAt, (out, value) -> out.addDecimal(decimal(value, type)));
    }

    static Codec of(CodedType type) {
        if (type instanceof TimeType time) {
            return new Codec(
                    type,
                    (in, row) -> LocalTime.ofNanoOfDay(in.longAt(row)),
                    (out, value) -> out.addLong(((LocalTime) value).toNanoOfDay() / time.step() * time.step()));
        }
        if (!(type instanceof NanoTimestampType nano)) {
            return new Codec(type, VectorReader::stringAt, (out, value) -> {
                throw mismatch(value, type);
            });
        }
        return nano.coarse() == TIMESTAMP
                ? new Codec(
                        type,
                        (in, row) -> NanoTimestampType.instant(in.decimalAt(row)),
                        (out, value) -> out.addDecimal(nano.nanoseconds((Instant) value)))
                : new Codec(
                        type,
                        (in, row) ->
                                LocalDateTime.ofInstant(NanoTimestampType.instant(in.decimalAt(row)), ZoneOffset.UTC),
                        (out, value) ->
                                out.addDecimal(nano.nanoseconds(((LocalDateTime) value).toInstant(ZoneOffset.UTC))));
    }

    static PintailException mismatch(Object value, DataType type) {
        return new PintailException(
                ErrorCode.TYPE_MISMATCH,
                "A " + value.getClass().getTypeName() + " is not a value of type " + type.typeName());
    }

    static BigDecimal decimal(Object value, DataType type) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        return value instanceof BigInteger integer ? new BigDecimal(integer) : BigDecimal.valueOf(integer(value, type));
    }

    private static Map<Class<?>, Codec> byClass() {
        Map<Class<?>, Codec> codecs = new HashMap<>();
        codecs.put(Void.class, of(VOID));
        codecs.put(Boolean.class, of(BOOLEAN));
        codecs.put(Byte.class, of(TINYINT));
        codecs.put(Short.class, of(SMALLINT));
        codecs.put(Integer.class, of(INT));
        codecs.put(Long.class, of(BIGINT));
        codecs.put(Float.class, of(FLOAT));
        codecs.put(Double.class, of(DOUBLE));
        codecs.put(String.class, of(STRING));
        codecs.put(byte[].class, of(BINARY));
        codecs.put(LocalDate.class, of(DATE));
        codecs.put(Instant.class, of(TIMESTAMP));
        codecs.put(LocalDateTime.class, of(TIMESTAMP_NTZ));
        codecs.put(Period.class, of(YEAR_MONTH_INTERVAL));
        codecs.put(Duration.class, of(DAY_TIME_INTERVAL));
        codecs.put(Date.class, time(DATE, days -> Date.valueOf(LocalDate.ofEpochDay(days))));
        codecs.put(Timestamp.class, time(TIMESTAMP, micros -> Timestamp.from(Times.instant(micros))));
        codecs.put(BigDecimal.class, of(new DecimalType(DecimalType.MAX_PRECISION, DECIMAL_SCALE)));
        Codec whole = of(new DecimalType(DecimalType.MAX_PRECISION, 0));
        codecs.put(
                BigInteger.class,
                new Codec(whole.type(), (in, row) -> in.decimalAt(row).toBigIntegerExact(), whole.writer()));
        codecs.put(Character.class, text(Character.class, ScalarCodecs::character));
        codecs.put(UUID.class, text(UUID.class, UUID::fromString));
        codecs.put(LocalTime.class, of(TimeType.NANOS));
        codecs.put(OffsetTime.class, text(OffsetTime.class, OffsetTime::parse));
        codecs.put(OffsetDateTime.class, text(OffsetDateTime.class, OffsetDateTime::parse));
        codecs.put(ZonedDateTime.class, text(ZonedDateTime.class, ZonedDateTime::parse));
        codecs.put(Year.class, text(Year.class, year -> Year.of(Integer.parseInt(year))));
        codecs.put(YearMonth.class, text(YearMonth.class, YearMonth::parse));
        codecs.put(MonthDay.class, text(MonthDay.class, MonthDay::parse));
        codecs.put(ZoneId.class, text(ZoneId.class, ZoneId::of));
        codecs.put(ZoneOffset.class, text(ZoneOffset.class, ZoneOffset::of));
        return Map.copyOf(codecs);
    }

    private static Codec time(Primitive type, LongFunction<Object> fromCount) {
        return new Codec(
                type,
                (in, row) -> fromCount.apply(in.longAt(row)),
                (out, value) -> out.addLong(Times.count(value, type)));
    }

    private static Codec text(Class<?> type, Function<String, Object> parser) {
        Codec.Reader reader = (in, row) -> {
            try {
                return parser.apply(in.stringAt(row));
            } catch (IllegalArgumentException | DateTimeException e) {
                throw new PintailException(
                        ErrorCode.INVALID_VALUE, "'" + in.stringAt(row) + "' is not a " + type.getSimpleName(), e);
            }
        };
        return new Codec(STRING, reader, (out, value) -> out.addString(value.toString()));
    }

    private static Codec enumeration(Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        Codec.Reader reader = (in, row) -> {
            Object constant = constants.get(in.stringAt(row));
            if (constant == null) {
                throw new PintailException(
                        ErrorCode.INVALID_VALUE,
                        "'%s' is not a %s, which is one of %s"
                                .formatted(in.stringAt(row), type.getSimpleName(), constants.keySet()));
            }
            return constant;
        };
        return new Codec(STRING, reader, (out, value) -> out.addString(((Enum<?>) value).name()));
    }

    private static Character character(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException("Its length is " + text.length());
        }
        return text.charAt(0);
    }

    private static void addInteger(VectorBuilder column, Object value) {
        column.addLong(integer(value, column.type()));
    }

    private static void addReal(VectorBuilder column, Object value) {
        column.addDouble(((Number) value).doubleValue());
    }

    private static long integer(Object value, DataType type) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return ((Number) value).longValue();
        }
        throw mismatch(value, type);
    }
}
