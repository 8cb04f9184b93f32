package dev.pintail.e2e.support;

import dev.pintail.e2e.product.Jobs;
import dev.pintail.protocol.job.JobStatus;
import java.time.Duration;
import java.util.List;
import org.awaitility.Awaitility;

/** Waits for what a service does in its own time. */
public final class Waits {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private Waits() {}

    /** Waits until the newest job has a task running, and returns its id. */
    public static String untilRunning(Jobs jobs) {
        return Awaitility.await("a running task")
                .atMost(PATIENCE)
                .until(
                        () -> jobs.client().list(1, null).jobs(),
                        newest -> newest.stream().anyMatch(Waits::hasRunningTask))
                .getFirst()
                .id();
    }

    public static void untilGone(List<ProcessHandle> processes) {
        Awaitility.await("the end of " + processes)
                .atMost(PATIENCE)
                .until(() -> processes.stream().noneMatch(Waits::running));
    }

    private static boolean hasRunningTask(JobStatus job) {
        return !job.state().ended() && job.stages().stream().anyMatch(stage -> stage.runningTasks() > 0);
    }

    /** An orphan that has exited counts as alive until it is reaped, which a container may never do. */
    private static boolean running(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
