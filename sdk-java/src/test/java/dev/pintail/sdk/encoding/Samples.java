package dev.pintail.sdk.encoding;

import dev.pintail.protocol.type.ArrayType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.MapType;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.protocol.type.StructType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded random types and values, rich in edge cases. */
final class Samples {
    private static final String CHARACTERS = "\0\1\2ab \177\200é\u07ff\u0800\uffff";

    private final Random random;

    Samples(long seed) {
        random = new Random(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    long integer() {
        return below(20) == 0 ? Long.MIN_VALUE - below(2) : random.nextLong() >> below(64);
    }

    double real() {
        double[] edges = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.MIN_VALUE};
        return below(4) == 0 ? edges[below(edges.length)] : random.nextGaussian() * integer();
    }

    String text() {
        return String.join("", several(() -> switch (below(12)) {
            case 0 -> "😀";
            case 1 -> "long ".repeat(below(20));
            default -> String.valueOf(CHARACTERS.charAt(below(CHARACTERS.length())));
        }));
    }

    Instant instant() {
        return Instant.ofEpochSecond(integer() >> 24, below(3) * 499_999_999L);
    }

    <T> List<T> several(Supplier<T> supplier) {
        return Stream.generate(supplier).limit(below(5)).collect(Collectors.toCollection(ArrayList::new));
    }

    List<Field> schema(int depth) {
        return IntStream.rangeClosed(0, below(5))
                .mapToObj(i -> new Field("é `" + i, type(depth)))
                .toList();
    }

    Row row(List<Field> schema) {
        return Row.of(schema.stream().map(field -> valueOrNull(field.type())).toArray());
    }

    private DataType type(int depth) {
        int precision = 1 + below(DecimalType.MAX_PRECISION);
        return switch (below(depth == 0 ? 5 : 8)) {
            case 0 -> new DecimalType(precision, below(precision + 1));
            case 5 -> new ArrayType(type(depth - 1));
            case 6 -> new MapType(below(2) == 0 ? Primitive.STRING : Primitive.INT, type(depth - 1));
            case 7 -> new StructType(schema(depth - 1));
            default -> Primitive.values()[below(Primitive.values().length)];
        };
    }

    private Object valueOrNull(DataType type) {
        return below(6) == 0 ? null : value(type);
    }

    private Object value(DataType type) {
        if (type instanceof DecimalType decimal) {
            BigInteger digits = new BigInteger(below(130), random).mod(BigInteger.TEN.pow(decimal.precision()));
            return new BigDecimal(below(2) == 0 ? digits : digits.negate(), decimal.scale());
        }
        if (type instanceof ArrayType array) {
            return several(() -> valueOrNull(array.element()));
        }
        if (type instanceof MapType map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            several(() -> value(map.key())).forEach(key -> entries.put(key, valueOrNull(map.value())));
            return entries;
        }
        return type instanceof StructType struct ? row(struct.fields()) : primitive((Primitive) type);
    }

    private Object primitive(Primitive type) {
        return switch (type) {
            case VOID -> null;
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> (byte) integer();
            case SMALLINT -> (short) integer();
            case INT -> (int) integer();
            case BIGINT -> integer();
            case FLOAT -> (float) real();
            case DOUBLE -> real();
            case STRING -> text();
            case BINARY -> text().getBytes(StandardCharsets.UTF_16BE);
            case DATE -> LocalDate.ofEpochDay((int) integer());
            case TIMESTAMP -> Instant.EPOCH.plus(integer(), ChronoUnit.MICROS);
            case TIMESTAMP_NTZ ->
                LocalDateTime.ofInstant(Instant.EPOCH.plus(integer(), ChronoUnit.MICROS), ZoneOffset.UTC);
            case YEAR_MONTH_INTERVAL, YEAR_INTERVAL, MONTH_INTERVAL ->
                Period.ofMonths((int) integer()).normalized();
            case DAY_INTERVAL -> Duration.ofDays((int) integer());
            case DAY_TIME_INTERVAL,
                    DAY_HOUR_INTERVAL,
                    DAY_MINUTE_INTERVAL,
                    HOUR_INTERVAL,
                    HOUR_MINUTE_INTERVAL,
                    HOUR_SECOND_INTERVAL,
                    MINUTE_INTERVAL,
                    MINUTE_SECOND_INTERVAL,
                    SECOND_INTERVAL -> Duration.of(integer(), ChronoUnit.MICROS);
        };
    }
}
