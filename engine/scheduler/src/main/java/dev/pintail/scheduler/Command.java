package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;

/** Something that the {@link Scheduler} wants done. Commands are carried out in order. */
public sealed interface Command {
    /** Start an executor. Exactly one {@link Event.ExecutorExited} must follow, sooner or later. */
    record StartExecutor(String executor, ExecutorSize size) implements Command {}

    /** End an executor at once. */
    record StopExecutor(String executor) implements Command {}

    /** Send a message to an executor that has said that it is ready. */
    record Send(String executor, ToExecutor message) implements Command {}

    /** Tell a job's driver something. */
    sealed interface ToDriver extends Command {
        String job();
    }

    /** A stage was submitted, or one of its attempts has started or ended. */
    record StageChanged(String job, StageStatus status) implements ToDriver {}

    /** Users' code has printed something in a running attempt, which may yet lose. */
    record Printed(String job, FromExecutor.TaskPrinted lines) implements ToDriver {}

    /** Every task of a stage has a winning attempt. The product is their sum, in task order. */
    record StageFinished(String job, int stage, Product product) implements ToDriver {}

    /** The job cannot go on, and its attempts are being cancelled. It stays open until its driver closes it. */
    record JobFailed(String job, Failure failure) implements ToDriver {}

    /** The last word on a job: none of its attempts is running, and its shuffles are released. */
    record JobClosed(String job) implements ToDriver {}
}
