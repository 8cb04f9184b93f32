package dev.pintail.sdk.client;

import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Paces the tries of one call, through a change of leader, a busy service, or a proxy whose time is up. */
final class Reconnection {
    /** For a server that has yet to show that it is Pintail, so that a wrong URL is soon reported. */
    private static final Duration WITH_A_STRANGER = Duration.ofSeconds(1);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(50);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    private final Duration patience;
    private final BooleanSupplier hasAnswered;
    private Duration pause = FIRST_PAUSE;
    private @Nullable PintailException firstFailure;
    private long firstFailed;

    /** The cause of a refusal after which the service wants to be asked again. */
    static final class TryLater extends Exception {
        private static final long serialVersionUID = 1;

        private final Duration wait;

        TryLater(Duration wait) {
            super("Retry after " + wait.toSeconds() + " s", null, false, false);
            this.wait = wait;
        }
    }

    /** Takes how long to go on trying, and whether the service has ever answered this client. */
    Reconnection(Duration patience, BooleanSupplier hasAnswered) {
        this.patience = patience;
        this.hasAnswered = hasAnswered;
    }

    /** Makes a call until it returns, or there is no use in that. */
    <T> T persist(Supplier<T> call) {
        while (true) {
            try {
                return call.get();
            } catch (PintailException e) {
                after(e);
            }
        }
    }

    /** Something has arrived, so the next loss gets all the patience again. */
    void progressed() {
        firstFailure = null;
        pause = FIRST_PAUSE;
    }

    /** Returns when it is time to try again, and throws if there is no use in that. */
    void after(PintailException failure) {
        if (firstFailure == null) {
            firstFailure = failure;
            firstFailed = System.nanoTime();
        }
        // At random, so that the clients of a leader that was lost do not all come back at once.
        Duration wait = pause.dividedBy(2).plusNanos(ThreadLocalRandom.current().nextLong(pause.toNanos() / 2));
        Duration waited = Duration.ofNanos(System.nanoTime() - firstFailed);
        if (failure.getCause() instanceof TryLater later) {
            wait = wait.plus(later.wait);
            if (waited.plus(later.wait).compareTo(patience) >= 0) {
                throw failure;
            }
        } else if (!(failure.getCause() instanceof IOException loss)) {
            throw failure;
        } else if (waited.compareTo(patienceWith(loss)) >= 0) {
            throw firstFailure;
        }
        pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        try {
            Thread.sleep(wait.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure;
        }
    }

    private Duration patienceWith(IOException loss) {
        if (hasAnswered.getAsBoolean()) {
            return patience;
        }
        boolean nobodyThere = loss instanceof ConnectException
                || loss instanceof UnknownHostException
                || loss instanceof SocketTimeoutException
                || loss instanceof SSLException;
        return nobodyThere ? Duration.ZERO : Collections.min(List.of(patience, WITH_A_STRANGER));
    }
}
