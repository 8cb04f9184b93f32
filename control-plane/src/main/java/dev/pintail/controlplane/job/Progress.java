package dev.pintail.controlplane.job;

import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageStatus;
import java.util.concurrent.Callable;

/** A running job as its driver sees it. */
public interface Progress {
    JobStatus status();

    /** Planning is over. */
    void planned();

    /** Does not block, and may be called from any thread. */
    void stageChanged(StageStatus stage);

    /** Adds lines that users' code printed to the job's log. Does not block, and may be called from any thread. */
    void printed(String source, String text);

    /** Adds a line to the job's log. */
    void note(String message);

    /**
     * Runs work that a cancel or a time-out may interrupt. No interrupt reaches the driver anywhere else, so committing
     * and cleaning up are never cut short.
     *
     * @throws PintailException with the reason, if the job is stopped before the work returns
     */
    <T> T stoppable(Callable<T> work) throws Exception;
}
