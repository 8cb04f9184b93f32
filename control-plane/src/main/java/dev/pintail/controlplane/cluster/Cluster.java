package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.FromExecutor;
import java.util.function.Consumer;

/** The executors, and the scheduler that shares them among jobs. Inject it; any thread may call it. */
public interface Cluster {
    /**
     * Opens a job and returns at once. Its executors start now, so that their start-up overlaps planning. A job that
     * wants another number of executors than the open jobs waits for those to close, so a driver must not wait on a
     * second run while it holds one.
     *
     * @param progress told a stage's status whenever it changes, the last time before that stage is returned as
     *     finished. It is called on the scheduler's thread, so it must not block
     * @param printed told what tasks print, on the same thread
     * @throws PintailException if the settings ask for more executors than there is memory for
     */
    JobRun open(
            String job,
            JobSettings settings,
            Consumer<StageStatus> progress,
            Consumer<FromExecutor.TaskPrinted> printed);
}
