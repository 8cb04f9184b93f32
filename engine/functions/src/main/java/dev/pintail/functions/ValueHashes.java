package dev.pintail.functions;

import static dev.pintail.protocol.type.Primitive.BIGINT;
import static dev.pintail.protocol.type.Primitive.DATE;
import static dev.pintail.protocol.type.Primitive.INT;

import dev.pintail.functions.hash.Murmur3;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.CodedType;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.DecimalType;
import dev.pintail.protocol.type.IntervalFields;
import dev.pintail.protocol.type.StructType;
import dev.pintail.protocol.type.TimeType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.datasketches.hash.XxHash;
import org.jspecify.annotations.Nullable;

/** {@code hash} and {@code xxhash64}. The hash of each value is the seed of the next, and a null leaves the seed as it is. */
final class ValueHashes {
    private static final int SEED = 42;

    private final Hasher hasher;

    private interface Hasher {
        long hash(byte[] bytes, long seed);
    }

    private ValueHashes(Hasher hasher) {
        this.hasher = hasher;
    }

    static void define(Registry registry) {
        define(registry, "hash", INT, (bytes, seed) -> Murmur3.hash(bytes, (int) seed));
        define(registry, "xxhash64", BIGINT, (bytes, seed) -> XxHash.hashByteArr(bytes, 0, bytes.length, seed));
    }

    private static void define(Registry registry, String name, DataType type, Hasher hasher) {
        registry.routine(
                name,
                use -> operands -> new ValueHashes(hasher)
                        .hash(operands.get(0), use.parameters().getFirst(), SEED));
        registry.scalar(name, call -> {
            call.comparable().requireAtLeast(1);
            StructType row = Types.row(call.types());
            Routine routine = new Routine(List.of(row), type);
            return call.as(
                    call.types(),
                    type,
                    terms -> Term.of(routine.call(name, List.of("row(" + Sql.join(terms, ", ") + ")")), type));
        });
    }

    private long hash(@Nullable Object value, DataType type, long seed) {
        if (!(value instanceof List<?> parts)) {
            return value == null ? seed : hasher.hash(bytes(value, type), seed);
        }
        long hash = seed;
        for (int i = 0; i < parts.size(); i++) {
            hash = hash(parts.get(i), Types.part(type, i), hash);
        }
        return hash;
    }

    private static byte[] bytes(Object value, DataType type) {
        if (type instanceof CodedType && !(type instanceof TimeType)) {
            throw new PintailException(ErrorCode.UNSUPPORTED, "Pintail does not support hashing " + type.typeName());
        }
        return switch (value) {
            case byte[] bytes -> bytes;
            case String text -> text.getBytes(StandardCharsets.UTF_8);
            case Boolean truth -> ofInt(truth ? 1 : 0);
            // Adding zero turns a negative zero into a positive one.
            case Float number -> ofInt(Float.floatToIntBits(number + 0f));
            case Double number -> ofLong(Double.doubleToLongBits(number + 0.0));
            case BigDecimal number ->
                ((DecimalType) type).precision() > Decimals.NARROW_DIGITS
                        ? number.unscaledValue().toByteArray()
                        : ofLong(number.unscaledValue().longValue());
            default -> ofCount((long) value, type);
        };
    }

    private static byte[] ofCount(long count, DataType type) {
        boolean narrow = type == DATE || Types.isYearMonth(type) || (Types.isInteger(type) && type != BIGINT);
        return narrow
                ? ofInt((int) count)
                : ofLong(count
                        * IntervalFields.of(type).map(IntervalFields::step).orElse(1L));
    }

    private static byte[] ofInt(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(value)
                .array();
    }

    private static byte[] ofLong(long value) {
        return ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(value)
                .array();
    }
}
