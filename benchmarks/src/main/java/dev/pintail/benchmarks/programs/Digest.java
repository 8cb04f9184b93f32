package dev.pintail.benchmarks.programs;

import java.util.Iterator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * A checksum of a sequence, which is the same however the sequence was cut into partitions.
 *
 * @param sum of the elements' hashes
 * @param weighted the sum of each hash times its position, which tells one order from another
 */
public record Digest(long count, long sum, long weighted) {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    public static <T> Digest of(Iterator<T> elements, ToLongFunction<T> hash) {
        long count = 0;
        long sum = 0;
        long weighted = 0;
        while (elements.hasNext()) {
            long mixed = mix(hash.applyAsLong(elements.next()));
            sum += mixed;
            weighted += mixed * count++;
        }
        return new Digest(count, sum, weighted);
    }

    /** The digest of these parts, one after another. */
    public static Digest concatenated(List<Digest> parts) {
        return parts.stream().reduce(new Digest(0, 0, 0), Digest::followedBy);
    }

    /** A hash of two values, which must have the same {@code hashCode} in every process. */
    public static long hash(Object first, Object second) {
        return mix(first.hashCode()) + second.hashCode();
    }

    Digest inAnyOrder() {
        return new Digest(count, sum, 0);
    }

    private Digest followedBy(Digest next) {
        return new Digest(count + next.count, sum + next.sum, weighted + next.weighted + count * next.sum);
    }

    /** Without this, errors in two elements could cancel out in the sum. */
    private static long mix(long hash) {
        long spread = hash * GOLDEN_RATIO;
        return (spread ^ (spread >>> Integer.SIZE)) * GOLDEN_RATIO;
    }
}
