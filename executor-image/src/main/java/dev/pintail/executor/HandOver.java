package dev.pintail.executor;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.executor.task.Tasks;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/**
 * Leaves an executor's shuffle output in storage for the next leader. It starts as soon as the pings stop, since a
 * leader that is frozen is replaced within seconds, and a copy does no harm if it was only slow.
 */
final class HandOver {
    private static final Duration TICK = Duration.ofMillis(250);
    private static final Duration SUSPICION = Duration.ofMillis(2500);

    /** After this, the executor gives its leader up. */
    private static final Duration DESPAIR = Duration.ofSeconds(15);

    private static final Duration LONGEST_COPY = Duration.ofMinutes(5);

    private final ControlStream control;
    private final Tasks tasks;

    private HandOver(ControlStream control, Tasks tasks) {
        this.control = control;
        this.tasks = tasks;
    }

    static HandOver watch(ControlStream control, Tasks tasks) {
        HandOver handOver = new HandOver(control, tasks);
        Thread.ofPlatform().name("leader-watch").daemon().start(handOver::watch);
        return handOver;
    }

    /** Stops the tasks, and waits until all output has been copied or has failed to be. */
    void finish() {
        tasks.cancelAll();
        try {
            Uninterruptibles.getUninterruptibly(tasks.spoolAll(), LONGEST_COPY);
        } catch (ExecutionException | TimeoutException e) {
            // The next leader makes again whatever does not arrive.
        }
    }

    /** Silence is counted in ticks, so that a pause of this process is not put down to the leader. */
    private void watch() {
        long heard = 0;
        Duration silence = Duration.ZERO;
        while (silence.compareTo(DESPAIR) < 0) {
            Uninterruptibles.sleepUninterruptibly(TICK);
            silence = control.heard() == heard ? silence.plus(TICK) : Duration.ZERO;
            heard = control.heard();
            if (silence.compareTo(SUSPICION) >= 0) {
                var _ = tasks.spoolAll();
            }
        }
        control.end();
    }
}
