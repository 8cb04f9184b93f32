package dev.pintail.sdk.steps;

import java.util.Collections;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Each element as many times as chance has it. */
final class Sampled<T extends @Nullable Object> extends Flow<T> {
    private final Flow<T> source;
    private final Site site;
    private final Sampling sampling;
    private final double fraction;
    private final long seed;

    Sampled(Flow<T> source, Site site, Sampling sampling, double fraction, long seed) {
        this.source = source;
        this.site = site;
        this.sampling = sampling;
        this.fraction = fraction;
        this.seed = seed;
    }

    @Override
    Pump open(Task task, Receiver<T> receiver) {
        // Mixed before the partition is added, or neighbouring seeds would share their partitions' draws.
        SplittableRandom random = new SplittableRandom(
                new SplittableRandom(seed).nextLong() + task.context().partition());
        return source.flatMap(
                        site,
                        element -> Collections.nCopies(sampling.draws(random, fraction), element)
                                .iterator())
                .open(task, receiver);
    }
}
