package dev.pintail.storage.dataset;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Keeps showing, in each of a job's staging folders, that its service is alive. Only waiting depends on it, never data. */
final class Pulse implements AutoCloseable {
    private final int takeover;
    private final Duration period;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    Pulse(int takeover, Duration period) {
        this.takeover = takeover;
        this.period = period;
    }

    void keepUp(Staging staging) {
        threads.execute(() -> {
            while (!Uninterruptibles.awaitUninterruptibly(stopped, period)) {
                try {
                    staging.beat(takeover);
                } catch (PintailException away) {
                    // The job meets the same trouble in its own requests, and the next beat may get through.
                }
            }
        });
    }

    /** Waits for a beat that is on its way, which would otherwise bring back a folder that is deleted next. */
    @Override
    public void close() {
        stopped.countDown();
        threads.close();
    }
}
