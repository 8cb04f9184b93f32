package dev.pintail.functions.hash;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** Spark's generator of random numbers, which here can start at any step, since rows are not computed in turn. */
public final class XorShift extends Random {
    private static final long serialVersionUID = 1;
    private static final int SEED_OF_SEEDS = 0x3c074a61;

    /** A step is linear in the state's bits. Entry n gives, for each bit, the state that it becomes in 2^n steps. */
    private static final long[][] JUMPS = jumps();

    private long state;

    /** The generator after so many steps. An int takes one, and a double two. */
    public XorShift(long seed, long steps) {
        super(seed);
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
        int low = Murmur3.hash(bytes, SEED_OF_SEEDS);
        state = ((long) Murmur3.hash(bytes, low) << Integer.SIZE) | Integer.toUnsignedLong(low);
        for (long rest = steps; rest != 0; rest &= rest - 1) {
            state = jump(JUMPS[Long.numberOfTrailingZeros(rest)], state);
        }
    }

    @Override
    protected int next(int bits) {
        state = step(state);
        return (int) (state & ((1L << bits) - 1));
    }

    private static long step(long state) {
        long next = state ^ (state << 21);
        next ^= next >>> 35;
        return next ^ (next << 4);
    }

    private static long jump(long[] bits, long state) {
        long next = 0;
        for (long rest = state; rest != 0; rest &= rest - 1) {
            next ^= bits[Long.numberOfTrailingZeros(rest)];
        }
        return next;
    }

    private static long[][] jumps() {
        long[][] jumps = new long[Long.SIZE][Long.SIZE];
        Arrays.setAll(jumps[0], bit -> step(1L << bit));
        for (int power = 1; power < Long.SIZE; power++) {
            long[] half = jumps[power - 1];
            Arrays.setAll(jumps[power], bit -> jump(half, half[bit]));
        }
        return jumps;
    }
}
