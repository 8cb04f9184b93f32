package dev.pintail.controlplane.job;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Lets any thread stop a job, by interrupting its driver only while that does work which may be cut short. */
final class StopSignal {
    private @Nullable Failure reason;
    private @Nullable Thread interruptible;

    /** Stops the job, if its driver has stoppable work left. The first reason stands. */
    synchronized void stop(Failure reason) {
        if (this.reason == null) {
            this.reason = reason;
            if (interruptible != null) {
                interruptible.interrupt();
            }
        }
    }

    /** See {@link Progress#stoppable}. */
    <T> T stoppable(Callable<T> work) throws Exception {
        handOver(Thread.currentThread());
        T result;
        try {
            result = work.call();
        } catch (Throwable thrown) {
            // An interrupt surfaces as all kinds of exception. The reason for it takes their place.
            handOver(null);
            throw thrown;
        }
        handOver(null);
        return result;
    }

    /** Names the thread that a stop interrupts, unless the stop has come already. */
    private synchronized void handOver(@Nullable Thread thread) {
        if (reason != null) {
            var _ = Thread.interrupted();
            throw new PintailException(reason);
        }
        interruptible = thread;
    }
}
