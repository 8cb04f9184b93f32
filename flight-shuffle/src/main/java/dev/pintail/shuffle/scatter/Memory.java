package dev.pintail.shuffle.scatter;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Native memory by address. Against one constant segment that spans everything, the compiler folds away the liveness
 * and bounds checks that would otherwise cost as much as the copy. Callers keep within buffers whose types
 * {@link Partitioner} has checked and whose sizes they have measured.
 */
final class Memory {
    @SuppressWarnings("restricted") // See the class comment.
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final int CACHE_LINE = 64;

    @SuppressWarnings("UnusedVariable") // It is written so that the compiler keeps the reads of fetch.
    private static int fetched;

    private Memory() {}

    static byte byteAt(long address) {
        return ALL.get(ValueLayout.JAVA_BYTE, address);
    }

    static int intAt(long address) {
        return ALL.get(ValueLayout.JAVA_INT_UNALIGNED, address);
    }

    static long longAt(long address) {
        return ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address);
    }

    static void putByte(long address, byte value) {
        ALL.set(ValueLayout.JAVA_BYTE, address, value);
    }

    static void putInt(long address, int value) {
        ALL.set(ValueLayout.JAVA_INT_UNALIGNED, address, value);
    }

    static void putLong(long address, long value) {
        ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address, value);
    }

    static void put(long address, byte[] values) {
        MemorySegment.copy(values, 0, ALL, ValueLayout.JAVA_BYTE, address, values.length);
    }

    static void copy(long source, long target, long size) {
        MemorySegment.copy(ALL, source, ALL, target, size);
    }

    /** Reads a range into the cache in order, which the processor does many times faster than it could by jumps. */
    static void fetch(long address, int size) {
        int sum = 0;
        for (int offset = 0; offset < size; offset += CACHE_LINE) {
            sum += byteAt(address + offset);
        }
        fetched = sum;
    }

    static void zero(long address, long size) {
        ALL.asSlice(address, size).fill((byte) 0);
    }
}
