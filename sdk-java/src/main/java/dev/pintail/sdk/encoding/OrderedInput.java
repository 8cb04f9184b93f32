package dev.pintail.sdk.encoding;

import static dev.pintail.sdk.encoding.OrderedOutput.END;
import static dev.pintail.sdk.encoding.OrderedOutput.ESCAPE;
import static dev.pintail.sdk.encoding.OrderedOutput.FIRST_SMALL;
import static dev.pintail.sdk.encoding.OrderedOutput.LAST_SMALL;
import static dev.pintail.sdk.encoding.OrderedOutput.LONGS;
import static dev.pintail.sdk.encoding.OrderedOutput.ZERO;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;

/** Reads what {@link OrderedOutput} wrote. */
final class OrderedInput {
    private static final long EACH_BYTE = 0x0101010101010101L;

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
        boolean found = bytes[position] == (byte) expected;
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
        int count = first < FIRST_SMALL ? FIRST_SMALL - first : first - LAST_SMALL;
        long sign = first < FIRST_SMALL ? -1 : 0;
        long word = position <= bytes.length - Long.BYTES ? (long) LONGS.get(bytes, position) : lastWord();
        position += count;
        return ((word ^ sign) >>> (Long.SIZE - count * Byte.SIZE)) ^ sign;
    }

    private long lastWord() {
        return (long) LONGS.get(Arrays.copyOfRange(bytes, position, position + Long.BYTES), 0);
    }

    double readDouble() {
        long bits = (long) LONGS.get(bytes, position);
        position += Long.BYTES;
        return Double.longBitsToDouble(bits < 0 ? bits ^ Long.MIN_VALUE : ~bits);
    }

    @SuppressWarnings("deprecation") // For ASCII this constructor is exact, and it looks for no decoder.
    String readString() {
        int start = position;
        position = endOfPlain(start);
        String plain = new String(bytes, 0, start, position - start);
        return skip(END) ? plain : readRest(plain);
    }

    /** The position of the next byte that is not a plain ASCII character. It tests eight at a time. */
    private int endOfPlain(int start) {
        byte[] source = bytes;
        int end = start;
        for (; end <= source.length - Long.BYTES; end += Long.BYTES) {
            long word = Long.reverseBytes((long) LONGS.get(source, end));
            long special = (word | (word - (ESCAPE + 1) * EACH_BYTE)) & (EACH_BYTE << (Byte.SIZE - 1));
            if (special != 0) {
                return end + Long.numberOfTrailingZeros(special) / Byte.SIZE;
            }
        }
        while (source[end] > ESCAPE) {
            end++;
        }
        return end;
    }

    private String readRest(String plain) {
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
