package dev.pintail.storage;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import software.amazon.awssdk.retries.api.BackoffStrategy;

/** Pauses between tries. Their lengths are random, so that those who failed together do not return together. */
public final class Backoff {
    private final BackoffStrategy strategy;
    private int tries = 1;

    /** The bound on a pause doubles from the first to the longest. */
    public Backoff(Duration first, Duration longest) {
        this.strategy = BackoffStrategy.exponentialDelay(first, longest);
    }

    /** Fails with {@code CANCELLED} if the thread is interrupted. */
    public void pause() {
        try {
            Thread.sleep(strategy.computeDelay(++tries));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PintailException(ErrorCode.CANCELLED, "Cancelled while waiting for storage", e);
        }
    }
}
