package dev.pintail.sdk;

import dev.pintail.sdk.steps.Flow;
import dev.pintail.sdk.steps.Site;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Numbers a dataset's elements. */
final class Indexes {
    /** A place holds the partition's number above these bits, and the position within the partition in them. */
    private static final int POSITION_BITS = 40;

    private Indexes() {}

    /** Each element is kept with its place, so that its index does not depend on how a later job divides the rows. */
    static <T extends @Nullable Object> Plan<Pair<T, Long>> zipped(Plan<T> elements, Site site) {
        Plan<Pair<T, Long>> placed = elements.then(
                        site,
                        PairMaker.<T, Long>tagged(),
                        flow -> flow.mapPartitions(site, (partition, each) -> {
                            AtomicLong place = new AtomicLong((long) partition << POSITION_BITS);
                            return Flow.<T, Pair<T, Long>>mapped(
                                    each, element -> new Pair<>(element, place.getAndIncrement()));
                        }))
                .checkpointed();
        Map<Integer, Long> sizes =
                new PairDataset<>(placed).values().map(Indexes::partition).countByValue();
        long[] starts = new long
                [sizes.keySet().stream()
                        .mapToInt(partition -> partition + 1)
                        .max()
                        .orElse(0)];
        for (int partition = 1; partition < starts.length; partition++) {
            starts[partition] = starts[partition - 1] + sizes.getOrDefault(partition - 1, 0L);
        }
        return placed.narrow(
                site,
                flow -> flow.map(
                        site,
                        pair -> new Pair<>(pair.key(), starts[partition(pair.value())] + position(pair.value()))));
    }

    private static int partition(long place) {
        return (int) (place >>> POSITION_BITS);
    }

    private static long position(long place) {
        return place & ((1L << POSITION_BITS) - 1);
    }
}
