package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.scheduler.Win;
import java.util.Optional;

/** Hears how an open job gets on. It is called on the thread that all jobs share, so it must not block. */
public interface RunListener {
    /** The last call before a stage is returned as finished says that it is. */
    default void stageChanged(StageStatus stage) {}

    default void attemptChanged(AttemptStatus attempt) {}

    default void taskWon(int stage, Win win) {}

    default void printed(FromExecutor.TaskPrinted lines) {}

    /** An executor that the job wanted has become ready. */
    default void executorStarted(ExecutorStatus executor) {}

    /** Why the job's tasks cannot start, or nothing once that is over. */
    default void waiting(Optional<String> reason) {}
}
