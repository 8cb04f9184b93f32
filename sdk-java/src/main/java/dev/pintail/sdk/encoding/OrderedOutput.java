package dev.pintail.sdk.encoding;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Writes numbers and strings so that each has one spelling, none is a prefix of another, and their order as unsigned bytes is
 * their natural order. {@link OrderedInput} reads them.
 */
final class OrderedOutput {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    /** The range of first bytes that are a whole integer. One outside it says, by its distance, how many bytes follow. */
    static final int FIRST_SMALL = 8;

    static final int LAST_SMALL = 247;
    /** The byte that is the integer zero. */
    static final int ZERO = 72;
    /** Ends a string. */
    static final int END = 0;
    /** Precedes one more than a character that would be taken for itself or for the end. */
    static final int ESCAPE = 1;

    private static final int MAX_SIZE = 1 << 30;

    private byte[] bytes = new byte[64];
    private int size;

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    /** Removes and returns what was written from this position on. */
    byte[] cut(int start) {
        byte[] tail = Arrays.copyOfRange(bytes, start, size);
        size = start;
        return tail;
    }

    void clear() {
        size = 0;
    }

    void writeByte(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    void writeRaw(byte[] source) {
        reserve(source.length);
        System.arraycopy(source, 0, bytes, size, source.length);
        size += source.length;
    }

    /** Writes bytes after their count, so that they sort by length first. */
    void writeCounted(byte[] source) {
        writeLong(source.length);
        writeRaw(source);
    }

    void writeLong(long value) {
        reserve(1 + Long.BYTES);
        if (value >= FIRST_SMALL - ZERO && value <= LAST_SMALL - ZERO) {
            bytes[size++] = (byte) (value + ZERO);
            return;
        }
        int count = Long.BYTES - Long.numberOfLeadingZeros(value < 0 ? ~value : value) / Byte.SIZE;
        bytes[size] = (byte) (value < 0 ? FIRST_SMALL - count : LAST_SMALL + count);
        LONGS.set(bytes, size + 1, value << (Long.SIZE - count * Byte.SIZE));
        size += 1 + count;
    }

    void writeDouble(double value) {
        reserve(Long.BYTES);
        long bits = Double.doubleToLongBits(value);
        LONGS.set(bytes, size, bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
        size += Long.BYTES;
    }

    /** Writes each half of a surrogate pair on its own, which keeps lone ones, and keeps the order of {@code compareTo}. */
    void writeString(String text) {
        int length = text.length();
        reserve(length + 1L);
        byte[] target = bytes;
        int start = size;
        int plain = 0;
        for (; plain < length; plain++) {
            char next = text.charAt(plain);
            if (next <= ESCAPE || next >= 0x80) {
                break;
            }
            target[start + plain] = (byte) next;
        }
        size += plain;
        for (int i = plain; i < length; i++) {
            writeCharacter(text.charAt(i));
        }
        writeByte(END);
    }

    void writeBigInteger(BigInteger value) {
        byte[] digits = value.toByteArray();
        writeLong(value.signum() < 0 ? -digits.length : digits.length);
        writeRaw(digits);
    }

    /** Writes the sign, the exponent, the significant digits and, to part numbers that differ in nothing else, the scale. */
    void writeBigDecimal(BigDecimal value) {
        int sign = value.signum();
        writeLong(sign);
        if (sign != 0) {
            writeLong(sign * ((long) value.precision() - value.scale()));
            String digits = value.unscaledValue().abs().toString();
            int end = digits.length();
            while (digits.charAt(end - 1) == '0') {
                end--;
            }
            for (int i = 0; i < end; i++) {
                writeLong((long) sign * digits.charAt(i));
            }
            writeLong(0);
        }
        writeLong(value.scale());
    }

    private void writeCharacter(char value) {
        if (value <= ESCAPE) {
            writeByte(ESCAPE);
            writeByte(value + 1);
        } else if (value < 0x80) {
            writeByte(value);
        } else if (value < 0x800) {
            writeByte(0xC0 | (value >> 6));
            writeByte(0x80 | (value & 0x3F));
        } else {
            writeByte(0xE0 | (value >> 12));
            writeByte(0x80 | ((value >> 6) & 0x3F));
            writeByte(0x80 | (value & 0x3F));
        }
    }

    private void reserve(long more) {
        if (more > bytes.length - size) {
            grow(size + more);
        }
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED, "A value is too large: the limit is " + new DataSize(MAX_SIZE));
        }
        bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_SIZE, Math.max(needed, 2L * bytes.length)));
    }
}
