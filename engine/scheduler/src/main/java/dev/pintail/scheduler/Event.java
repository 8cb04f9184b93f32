package dev.pintail.scheduler;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.FromExecutor;
import java.util.List;

/** Something that happened, which the {@link Scheduler} is told. Events about unknown jobs or executors are ignored. */
public sealed interface Event {
    /**
     * A driver has begun a job, under an id that no open job has.
     *
     * @param resumptions how many times the job has been opened before, by other schedulers
     */
    record OpenJob(String job, Terms terms, int resumptions) implements Event {}

    /**
     * A driver has planned a stage. It has been told that every stage that this one reads has finished.
     *
     * @param legacy any of the wins that earlier schedulers had at this same work, oldest first
     */
    record SubmitStage(String job, Stage stage, List<Legacy> legacy) implements Event {}

    /** A driver is done with a job, whether or not it has finished. {@link Command.JobClosed} answers it. */
    record CloseJob(String job) implements Event {}

    /** An operator wants an executor gone, with nothing lost. */
    record DrainExecutor(String executor) implements Event {}

    /** The pool cannot start an executor yet, and keeps trying. */
    record ExecutorDelayed(String executor, String reason) implements Event {}

    /** An executor's stream has ended, so it is about to exit. */
    record ExecutorDisconnected(String executor) implements Event {}

    /** An executor has sent a message. */
    record ExecutorReported(String executor, FromExecutor report) implements Event {}

    /**
     * An executor's process has ended, asked to or not, or could not be started.
     *
     * @param reason {@link ErrorCode#CANCELLED} if the user interrupted it, which cancels the jobs that it served
     */
    record ExecutorExited(String executor, Failure reason) implements Event {}

    /** The clock has reached {@link Scheduler#nextDeadline}. */
    record DeadlineReached() implements Event {}
}
