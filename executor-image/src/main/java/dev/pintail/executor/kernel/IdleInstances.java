package dev.pintail.executor.kernel;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The instances whose queries have ended well. Closing one gives the system back every page that any instance has freed, which
 * the next task would have to fault in again. So even those of no further use are closed several at a time, or in a lull.
 */
final class IdleInstances implements AutoCloseable {
    private static final int MOST_USABLE = 6;
    private static final int MOST_SPENT = 3;
    private static final Duration LULL = Duration.ofSeconds(2);

    private final Deque<Instance> usable = new ArrayDeque<>();
    private final List<Instance> spent = new ArrayList<>();
    private long requests;
    private boolean holdsPages;

    /** The instance used last, of those that have these settings and may read these files. */
    synchronized Optional<Instance> take(KernelSettings settings, ReadableFiles needed) {
        requests++;
        Optional<Instance> match = usable.stream()
                .filter(instance ->
                        instance.settings().isLike(settings) && instance.files().include(needed))
                .findFirst();
        match.ifPresent(usable::remove);
        return match;
    }

    /** Takes over an instance whose query has freed this much. */
    synchronized void add(Instance instance, Peaks peaks) {
        if (instance.renewAfter(peaks)) {
            usable.addFirst(instance);
        } else {
            spent.add(instance);
        }
        if (usable.size() > MOST_USABLE) {
            spent.add(usable.removeLast());
        }
        holdsPages |= !peaks.areSlight();
        if (spent.size() > MOST_SPENT) {
            closeSpent();
        }
        if (holdsPages || !spent.isEmpty()) {
            long seen = requests;
            CompletableFuture.delayedExecutor(LULL.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> releaseIfQuiet(seen));
        }
    }

    /** Gives the system back what queries have freed, unless that is little. */
    synchronized void releasePages() {
        if (!holdsPages) {
            return;
        }
        if (spent.isEmpty() && !usable.isEmpty()) {
            spent.add(usable.removeLast());
        }
        closeSpent();
    }

    @Override
    public synchronized void close() {
        spent.addAll(usable);
        usable.clear();
        closeSpent();
    }

    private synchronized void releaseIfQuiet(long seen) {
        if (requests == seen) {
            releasePages();
            closeSpent();
        }
    }

    private void closeSpent() {
        spent.forEach(Instance::close);
        spent.clear();
        holdsPages = false;
    }
}
