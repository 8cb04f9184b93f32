package dev.pintail.sdk.batch;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Little-endian bytes that are added to at the end. */
final class GrowingBuffer {
    private static final int MAX_SIZE = 1 << 30;
    /** Past this length, the JDK's vectorised encoder repays the array that it allocates. */
    private static final int SHORT_STRING = 24;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int size;

    int size() {
        return size;
    }

    void addByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    void addInt(int value) {
        reserve(Integer.BYTES);
        INTS.set(bytes, size, value);
        size += Integer.BYTES;
    }

    void addLong(long value) {
        reserve(Long.BYTES);
        LONGS.set(bytes, size, value);
        size += Long.BYTES;
    }

    void add(byte[] source, int offset, int length) {
        reserve(length);
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    void addUtf8(String text) {
        if (text.length() > SHORT_STRING || !addIfAscii(text)) {
            byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
            add(encoded, 0, encoded.length);
        }
    }

    /** Grows to this size, if it is smaller, by adding copies of a byte. */
    void padTo(int newSize, int filler) {
        while (size < newSize) {
            addByte(filler);
        }
    }

    void flipBit(int index) {
        bytes[index >>> 3] ^= (byte) (1 << (index & 7));
    }

    /** The bytes so far, not copied. */
    ByteBuffer view() {
        return ByteBuffer.wrap(bytes).slice(0, size).order(ByteOrder.LITTLE_ENDIAN);
    }

    void clear() {
        size = 0;
    }

    private boolean addIfAscii(String text) {
        int length = text.length();
        reserve(length);
        byte[] target = bytes;
        int start = size;
        for (int i = 0; i < length; i++) {
            char next = text.charAt(i);
            if (next >= 0x80) {
                return false;
            }
            target[start + i] = (byte) next;
        }
        size += length;
        return true;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            grow((long) size + more);
        }
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A value is too large: the limit is " + new DataSize(MAX_SIZE));
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length + 64)));
    }
}
