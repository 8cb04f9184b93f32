package dev.pintail.sdk.steps;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key in 64 bits that are never zero. Equal keys have equal fingerprints, and for integers and short ASCII strings the
 * reverse holds too, so that a table can match those without a trip to the key's own memory.
 */
final class Fingerprints {
    private static final int CHARACTER_BITS = 7;
    private static final int MOST_CHARACTERS = (Long.SIZE - 1) / CHARACTER_BITS;
    private static final int KIND_BITS = 3;

    // A string's fingerprint is odd. Any other ends in one of these kinds.
    private static final long LONG = 2;
    private static final long INTEGER = 4;
    private static final long HASHED = 6;

    private Fingerprints() {}

    static long of(@Nullable Object key) {
        if (key instanceof String text && text.length() <= MOST_CHARACTERS) {
            return ofShort(text);
        }
        if (key instanceof Long number && (number << KIND_BITS) >> KIND_BITS == number) {
            return (number << KIND_BITS) | LONG;
        }
        return key instanceof Integer number ? ((long) number << KIND_BITS) | INTEGER : hashed(key);
    }

    /** Whether only equal keys have this fingerprint. */
    static boolean isExact(long fingerprint) {
        return (fingerprint & ((1 << KIND_BITS) - 1)) != HASHED;
    }

    private static long ofShort(String text) {
        long packed = 0;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == 0 || next >>> CHARACTER_BITS != 0) {
                return hashed(text);
            }
            packed = (packed << CHARACTER_BITS) | next;
        }
        return (packed << 1) | 1;
    }

    private static long hashed(@Nullable Object key) {
        return ((long) Objects.hashCode(key) << KIND_BITS) | HASHED;
    }
}
