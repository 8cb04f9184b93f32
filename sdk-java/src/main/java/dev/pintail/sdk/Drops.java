package dev.pintail.sdk;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.ServiceClient;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Frees results that have been read, without making their readers wait. One that cannot be freed is left to expire. */
final class Drops implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    /** The thread is no daemon, so that a program which just ends still frees its last result. */
    private static final Duration THREAD_IDLE = Duration.ofMillis(100);

    private final ServiceClient client;
    private final ExecutorService thread = new ThreadPoolExecutor(
            0,
            1,
            THREAD_IDLE.toMillis(),
            TimeUnit.MILLISECONDS,
            new LinkedBlockingQueue<>(),
            drop -> new Thread(drop, "pintail-drops"),
            (afterClosing, pool) -> afterClosing.run());

    Drops(ServiceClient client) {
        this.client = client.givingUpAfter(PATIENCE);
    }

    void add(String job) {
        thread.execute(() -> {
            try {
                client.dropResult(job);
            } catch (PintailException ignored) {
                // The reader has its rows, and the service deletes them in time.
            }
        });
    }

    /** Waits a little for the results that are still to be freed. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            if (!thread.awaitTermination(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
                thread.shutdownNow();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
