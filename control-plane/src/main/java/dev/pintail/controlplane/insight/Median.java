package dev.pintail.controlplane.insight;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** The middle of any number of values: exact while they are few, and then that of an even sample of them. */
final class Median<T extends Comparable<T>> {
    private static final int SAMPLE = 1024;

    private final List<T> sample = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private long seen;

    void add(T value) {
        long place = random.nextLong(++seen);
        if (sample.size() < SAMPLE) {
            sample.add(value);
        } else if (place < SAMPLE) {
            sample.set((int) place, value);
        }
    }

    boolean isEmpty() {
        return sample.isEmpty();
    }

    /** Of two middle values, the lower, so that one slow task of two stands out. */
    T value() {
        Collections.sort(sample);
        return sample.get((sample.size() - 1) / 2);
    }
}
