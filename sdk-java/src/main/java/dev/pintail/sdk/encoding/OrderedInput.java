package dev.pintail.sdk.encoding;

import static dev.pintail.sdk.encoding.OrderedOutput.END;
import static dev.pintail.sdk.encoding.OrderedOutput.ESCAPE;
import static dev.pintail.sdk.encoding.OrderedOutput.FIRST_SMALL;
import static dev.pintail.sdk.encoding.OrderedOutput.LAST_SMALL;
import static dev.pintail.sdk.encoding.OrderedOutput.LONGS;
import static dev.pintail.sdk.encoding.OrderedOutput.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Reads what {@link OrderedOutput} wrote. */
final class OrderedInput {
    private byte[] bytes = {};
    private int position;

    void open(byte[] source, int offset) {
        bytes = source;
        position = offset;
    }

    int position() {
        return position;
    }

    int readByte() {
        return bytes[position++] & 0xFF;
    }

    /** Passes over these bytes if they come next, and says whether they did. */
    boolean skip(byte[] expected) {
        int end = position + expected.length;
        boolean found = end <= bytes.length && Arrays.equals(bytes, position, end, expected, 0, expected.length);
        if (found) {
            position = end;
        }
        return found;
    }

    /** Passes over this byte if it comes next, and says whether it did. */
    boolean skip(int expected) {
        boolean found = bytes[position] == expected;
        if (found) {
            position++;
        }
        return found;
    }

    /** What has been read from this position on. */
    byte[] since(int start) {
        return Arrays.copyOfRange(bytes, start, position);
    }

    byte[] readCounted() {
        return readRaw(readInt());
    }

    int readInt() {
        return (int) readLong();
    }

    long readLong() {
        int first = readByte();
        if (first >= FIRST_SMALL && first <= LAST_SMALL) {
            return (long) first - ZERO;
        }
        long value = first < FIRST_SMALL ? -1 : 0;
        for (int count = first < FIRST_SMALL ? FIRST_SMALL - first : first - LAST_SMALL; count > 0; count--) {
            value = (value << Byte.SIZE) | readByte();
        }
        return value;
    }

    double readDouble() {
        long bits = (long) LONGS.get(bytes, position);
        position += Long.BYTES;
        return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
    }

    String readString() {
        byte[] source = bytes;
        int start = position;
        int end = start;
        while (source[end] > ESCAPE) {
            end++;
        }
        String plain = new String(source, start, end - start, StandardCharsets.ISO_8859_1);
        position = end;
        if (skip(END)) {
            return plain;
        }
        StringBuilder text = new StringBuilder(plain);
        while (!skip(END)) {
            text.append((char) readCharacter());
        }
        return text.toString();
    }

    BigInteger readBigInteger() {
        return new BigInteger(readRaw(Math.abs(readInt())));
    }

    BigDecimal readBigDecimal() {
        int sign = readInt();
        if (sign == 0) {
            return BigDecimal.valueOf(0, readInt());
        }
        long exponent = sign * readLong();
        StringBuilder digits = new StringBuilder();
        for (int digit = readInt(); digit != 0; digit = readInt()) {
            digits.append((char) (sign * digit));
        }
        int scale = readInt();
        digits.append("0".repeat((int) (exponent + scale - digits.length())));
        BigInteger magnitude = new BigInteger(digits.toString());
        return new BigDecimal(sign < 0 ? magnitude.negate() : magnitude, scale);
    }

    private int readCharacter() {
        int first = readByte();
        if (first < 0x80) {
            return first == ESCAPE ? readByte() - 1 : first;
        }
        int second = readByte() & 0x3F;
        return first < 0xE0
                ? ((first & 0x1F) << 6) | second
                : ((first & 0x0F) << 12) | (second << 6) | (readByte() & 0x3F);
    }

    private byte[] readRaw(int count) {
        position += count;
        return since(position - count);
    }
}
