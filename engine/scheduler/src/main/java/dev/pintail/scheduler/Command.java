package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import java.util.Optional;

/** Something that the {@link Scheduler} wants done. Commands are carried out in order. */
public sealed interface Command {
    /** Start an executor. One {@link Event.ExecutorExited} follows, unless its machine vanishes. */
    record StartExecutor(String executor, String tenant, ExecutorSize size) implements Command {}

    /** End an executor at once, and listen to it no more. */
    record StopExecutor(String executor) implements Command {}

    /** Send a message to an executor that has said that it is ready. */
    record Send(String executor, ToExecutor message) implements Command {}

    /** Put a change to the executors on record. */
    record Decided(ScalingDecision decision) implements Command {}

    /** Tell a job's driver something. */
    sealed interface ToDriver extends Command {
        String job();
    }

    /** A stage was submitted, or one of its attempts has started or ended. */
    record StageChanged(String job, StageStatus status) implements ToDriver {}

    /** An attempt has started or ended, or its output has been lost. */
    record AttemptChanged(String job, AttemptStatus status) implements ToDriver {}

    /** An executor that the job wants has become ready. */
    record ExecutorStarted(String job, ExecutorStatus executor) implements ToDriver {}

    /** Why the job's tasks cannot start, or nothing once that is over. */
    record Waiting(String job, Optional<String> reason) implements ToDriver {}

    /** Users' code has printed something in a running attempt, which may yet lose. */
    record Printed(String job, FromExecutor.TaskPrinted lines) implements ToDriver {}

    /**
     * Every task of a stage has a winning attempt. This is said once, even if the stage has to run again, unless it is {@link StageUndone undone}.
     *
     * @param product their sum, in task order
     * @param demand the stage's own, raised if its tasks ran out of memory
     */
    record StageFinished(String job, int stage, Product product, Demand demand) implements ToDriver {}

    /** A finished stage that writes one of the job's outputs was made from lost rows. It will finish again. */
    record StageUndone(String job, int stage) implements ToDriver {}

    /** A task of this stage has a winner, which another scheduler can go on from if it is kept. */
    record TaskWon(String job, int stage, Win win) implements ToDriver {}

    /** The job cannot go on, and its attempts are being cancelled. It stays open until its driver closes it. */
    record JobFailed(String job, Failure failure) implements ToDriver {}

    /** The last word on a job: none of its attempts is running, and its shuffles are released. */
    record JobClosed(String job) implements ToDriver {}
}
