package dev.pintail.controlplane.insight;

import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.Range;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Some of a job's time. An instant is in it once, however many things were going on then. */
record Stretches(ImmutableRangeSet<Instant> ranges) {
    static final Stretches NONE = new Stretches(ImmutableRangeSet.of());

    /** Empty if the clock was set back in between. */
    static Stretches between(Instant from, Instant to) {
        return from.isBefore(to) ? new Stretches(ImmutableRangeSet.of(Range.closedOpen(from, to))) : NONE;
    }

    static Stretches union(Stream<Stretches> parts) {
        return new Stretches(ImmutableRangeSet.unionOf(
                parts.flatMap(part -> part.ranges.asRanges().stream()).toList()));
    }

    Stretches within(Stretches other) {
        return new Stretches(ranges.intersection(other.ranges));
    }

    Stretches without(Stretches other) {
        return new Stretches(ranges.difference(other.ranges));
    }

    boolean isEmpty() {
        return ranges.isEmpty();
    }

    Duration length() {
        return ranges.asRanges().stream()
                .map(range -> Duration.between(range.lowerEndpoint(), range.upperEndpoint()))
                .reduce(Duration.ZERO, Duration::plus);
    }
}
