package dev.pintail.sdk.steps;

import org.jspecify.annotations.Nullable;

/** Holds numbers of one class as bits, so that a table of counts or sums holds no object for the collector to copy. */
enum Unboxing {
    LONGS,
    INTEGERS,
    DOUBLES;

    /** Stands for any value that has to stay an object, which includes the one number that has these bits. */
    static final long BOXED = Long.MIN_VALUE;

    static Unboxing suiting(@Nullable Object value) {
        return value instanceof Integer ? INTEGERS : value instanceof Double ? DOUBLES : LONGS;
    }

    long bits(@Nullable Object value) {
        if (this == LONGS) {
            return value instanceof Long number ? number : BOXED;
        }
        if (this == INTEGERS) {
            return value instanceof Integer number ? number : BOXED;
        }
        return value instanceof Double number ? Double.doubleToRawLongBits(number) : BOXED;
    }

    Object value(long bits) {
        if (this == LONGS) {
            return bits;
        }
        return this == INTEGERS ? (Object) (int) bits : (Object) Double.longBitsToDouble(bits);
    }
}
