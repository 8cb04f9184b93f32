package dev.pintail.functions.summary;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** What the families of sketches share. */
final class Sketches {
    private Sketches() {}

    /** Reads the bytes of a sketch. The library fails in many ways on other bytes. */
    static <T> T read(Object bytes, String family, Function<MemorySegment, T> reader) {
        try {
            return reader.apply(MemorySegment.ofArray((byte[]) bytes));
        } catch (RuntimeException _) {
            throw new PintailException(ErrorCode.INVALID_VALUE, "A binary value is not a valid " + family + " sketch");
        }
    }

    /** The bytes by which the library hashes a value. It passes over one that has none. */
    static byte[] key(Object value) {
        return switch (value) {
            case byte[] bytes -> bytes;
            case String text -> text.getBytes(StandardCharsets.UTF_8);
            case Long number -> buffer(Long.BYTES).putLong(number).array();
            // Adding zero turns a negative zero into a positive one.
            case Number number -> key(Double.doubleToLongBits(number.doubleValue() + 0.0));
            default -> throw new IllegalArgumentException(value.getClass().getName());
        };
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
