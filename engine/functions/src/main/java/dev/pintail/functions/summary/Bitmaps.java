package dev.pintail.functions.summary;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Sets of positions, as bitmaps of a fixed size. */
public final class Bitmaps {
    public static final int BITS = 32_768;

    private Bitmaps() {}

    public static Summary ofPositions() {
        return new Summary() {
            @Override
            public Object gather(List<?> values) {
                BitSet bits = new BitSet(BITS);
                for (Object value : values) {
                    long position = (long) value;
                    if (position < 0 || position >= BITS) {
                        throw new PintailException(ErrorCode.INVALID_VALUE, "A bitmap has no position " + position);
                    }
                    bits.set((int) position);
                }
                return bytes(bits);
            }

            @Override
            public Object merge(List<?> states) {
                return union().merge(states);
            }
        };
    }

    public static Summary union() {
        return new Combination(bitmaps -> {
            BitSet bits = new BitSet(BITS);
            bitmaps.forEach(bitmap -> bits.or(BitSet.valueOf((byte[]) bitmap)));
            return bytes(bits);
        });
    }

    public static Summary intersection() {
        return new Combination(bitmaps -> {
            BitSet bits = new BitSet(BITS);
            bits.set(0, BITS);
            bitmaps.forEach(bitmap -> bits.and(BitSet.valueOf((byte[]) bitmap)));
            return bytes(bits);
        });
    }

    private static byte[] bytes(BitSet bits) {
        return Arrays.copyOf(bits.toByteArray(), BITS / Byte.SIZE);
    }
}
