package dev.pintail.storage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;

/** Overlaps waits for storage. */
public final class Parallel {
    private static final int WIDTH = 16;
    private static final int REQUESTS_IN_FLIGHT = 64;

    private Parallel() {}

    /** Applies the function to several items at once, and keeps their order. The first failure stops the rest. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> function) {
        return map(items, function, WIDTH);
    }

    /** As {@link #map}, but for many more at once, since each mostly waits for a request and holds little memory. */
    public static <T, R> List<R> requests(List<T> items, Function<T, R> function) {
        return map(items, function, REQUESTS_IN_FLIGHT);
    }

    private static <T, R> List<R> map(List<T> items, Function<T, R> function, int width) {
        if (items.size() <= 1) {
            return items.stream().map(function).toList();
        }
        ActivityLog log = ActivityLog.current();
        // Closing waits for the threads, so that nothing is still being written when a failure is reported.
        try (ExecutorService threads =
                Executors.newFixedThreadPool(width, Thread.ofVirtual().factory())) {
            try {
                List<Future<R>> futures = items.stream()
                        .map(item -> threads.submit(() -> log.within(() -> function.apply(item))))
                        .toList();
                return futures.stream().map(Parallel::await).toList();
            } finally {
                threads.shutdownNow();
            }
        }
    }

    /** Acts on several items at once. The first failure stops the rest. */
    public static <T> void forEach(List<T> items, Consumer<T> action) {
        map(items, item -> {
            action.accept(item);
            return item;
        });
    }

    static <R> R await(Future<R> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PintailException(ErrorCode.CANCELLED, "Cancelled while waiting for storage", e);
        } catch (ExecutionException e) {
            throw new PintailException(Failure.of(e).code(), Failure.of(e).message(), e);
        }
    }
}
