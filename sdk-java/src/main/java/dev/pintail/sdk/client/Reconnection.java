package dev.pintail.sdk.client;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paces the tries to take up a response that broke off, as one does when a proxy's time is up. */
final class Reconnection {
    /** Before each try in a row that brings nothing. They are few, so that a service that has gone is soon reported. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(50), Duration.ofMillis(250), Duration.ofSeconds(1));

    private int fruitlessTries;
    private @Nullable PintailException firstLoss;

    /** Something has arrived, so the next loss gets all the tries again. */
    void progressed() {
        fruitlessTries = 0;
    }

    /** Returns when it is time to try again, and throws if there is no use in that. */
    void after(PintailException failure) {
        if (failure.failure().code() != ErrorCode.SERVICE_UNAVAILABLE) {
            throw failure;
        }
        if (firstLoss == null || fruitlessTries == 0) {
            firstLoss = failure;
        }
        if (fruitlessTries == PAUSES.size()) {
            throw firstLoss;
        }
        try {
            Thread.sleep(PAUSES.get(fruitlessTries++).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure;
        }
    }
}
