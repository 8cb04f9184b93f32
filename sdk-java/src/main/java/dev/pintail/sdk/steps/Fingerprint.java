package dev.pintail.sdk.steps;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A key in two words, of which the first is never zero. Equal keys have equal fingerprints, and for integers and short
 * ASCII strings the reverse holds too, so that a table can match those without a trip to the key's own memory. One
 * instance serves for key after key.
 */
final class Fingerprint {
    private static final int CHARACTER_BITS = 7;
    private static final int WORD_CHARACTERS = (Long.SIZE - 1) / CHARACTER_BITS;

    // A string's first word is odd. Any other key's is one of these, and its second word holds the rest.
    private static final long LONG = 2;
    private static final long INTEGER = 4;
    private static final long HASHED = 6;

    private long first;
    private long second;

    /** Whether only equal keys have a fingerprint that starts with this word. */
    static boolean isExact(long first) {
        return first != HASHED;
    }

    void take(@Nullable Object key) {
        if (key instanceof String text && text.length() <= 2 * WORD_CHARACTERS && takeShort(text)) {
            return;
        }
        if (key instanceof Long number) {
            first = LONG;
            second = number;
        } else if (key instanceof Integer number) {
            first = INTEGER;
            second = number;
        } else {
            first = HASHED;
            second = Objects.hashCode(key);
        }
    }

    long first() {
        return first;
    }

    long second() {
        return second;
    }

    private boolean takeShort(String text) {
        int middle = Math.min(text.length(), WORD_CHARACTERS);
        long start = packed(text, 0, middle);
        second = middle < text.length() ? packed(text, middle, text.length()) : 0;
        first = (start << 1) | 1;
        return (start | second) >= 0;
    }

    /** Negative unless the characters are ASCII and none is zero, which would not show. */
    private static long packed(String text, int from, int to) {
        long packed = 0;
        int outside = 0;
        for (int i = from; i < to; i++) {
            char next = text.charAt(i);
            outside |= next | (next - 1);
            packed = (packed << CHARACTER_BITS) | next;
        }
        return outside >>> CHARACTER_BITS == 0 ? packed : -1;
    }
}
