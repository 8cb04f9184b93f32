package dev.pintail.protocol.stage;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Numbers that are never negative, each kept as its distance from the least, in as few bits as the largest needs. */
final class PackedNumbers {
    /** So that one read of eight bytes holds a whole number, wherever in a byte it starts. */
    private static final int MOST_BITS = Long.SIZE - Byte.SIZE;

    private static final int HEADER_BYTES = Long.BYTES + 1;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] data;
    private final int start;
    private final long least;
    private final int bits;
    private final long mask;

    /** Takes so many numbers, which {@link #pack} wrote, from a buffer that wraps the data. */
    PackedNumbers(byte[] data, ByteBuffer buffer, int count) {
        this.data = data;
        this.least = buffer.getLong();
        this.bits = buffer.get();
        this.mask = (1L << bits) - 1;
        this.start = buffer.position();
        if (least < 0 || bits < 0 || bits > MOST_BITS || least + mask < 0) {
            throw new IllegalArgumentException("Packed numbers are out of range");
        }
        buffer.position(start + length(count, bits));
    }

    static byte[] pack(long[] numbers) {
        long least = Arrays.stream(numbers).min().orElse(0);
        int bits = Long.SIZE
                - Long.numberOfLeadingZeros(Arrays.stream(numbers).max().orElse(0) - least);
        byte[] packed = ByteBuffer.allocate(HEADER_BYTES + length(numbers.length, bits))
                .putLong(least)
                .put((byte) bits)
                .array();
        for (int i = 0; i < numbers.length; i++) {
            int at = HEADER_BYTES + i * bits / Byte.SIZE;
            WORDS.set(packed, at, (long) WORDS.get(packed, at) | ((numbers[i] - least) << (i * bits % Byte.SIZE)));
        }
        return packed;
    }

    long get(int index) {
        int bit = index * bits;
        return least + (((long) WORDS.get(data, start + (bit >>> 3)) >>> (bit & 7)) & mask);
    }

    /** Adds the first so many to the totals from an offset on, each times the sign. It reads each byte once. */
    void addTo(long[] totals, int offset, int count, long sign) {
        byte[] source = data;
        int width = bits;
        long base = least;
        long own = mask;
        int next = start;
        long window = 0;
        int held = 0;
        for (int i = offset; i < offset + count; i++) {
            for (; held < width; held += Byte.SIZE) {
                window |= (source[next++] & 0xffL) << held;
            }
            totals[i] += sign * (base + (window & own));
            window >>>= width;
            held -= width;
        }
    }

    boolean hasZero() {
        return least == 0;
    }

    private static int length(int count, int bits) {
        return count * bits / Byte.SIZE + Long.BYTES;
    }
}
