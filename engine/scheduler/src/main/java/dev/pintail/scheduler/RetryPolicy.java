package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.util.Optional;

/** Decides whether a failure is worth another try. */
final class RetryPolicy {
    private static final int ATTEMPTS_PER_FAULT = 4;
    private static final int DEATHS_IN_A_ROW = 3;

    /** What to do about a failed attempt. */
    sealed interface Verdict {}

    /** Run the task again, and give it and the rest of its stage at least this much memory. */
    record Retry(DataSize memory) implements Verdict {}

    /** Fail the job. */
    record GiveUp(Failure failure) implements Verdict {}

    private RetryPolicy() {}

    /** Doubles the memory of an attempt that ran out, up to all that the largest executor has. */
    static Verdict judgeMemory(Attempt attempt, Failure failure, ExecutorSize largest) {
        DataSize most = Slots.of(largest).memory();
        DataSize had = attempt.grant().memory();
        if (most.exceeds(had)) {
            return new Retry(had.times(2).min(most));
        }
        return new GiveUp(new Failure(
                ErrorCode.OUT_OF_MEMORY,
                "Stage %s (%s) needs more than %s for one task, which is all that the largest executor, of %s, can give. %s"
                        .formatted(
                                attempt.id().stage(),
                                attempt.stage().description(),
                                most,
                                largest.memory(),
                                failure.message()),
                failure.origin()));
    }

    /** Judges any other failure of a task that has now failed this many times. */
    static Verdict judgeFault(int faults, Failure failure) {
        return failure.code().fault() == Fault.SYSTEM && hasTriesLeft(faults)
                ? new Retry(DataSize.ZERO)
                : new GiveUp(failure);
    }

    static boolean hasTriesLeft(int faults) {
        return faults < ATTEMPTS_PER_FAULT;
    }

    /** The failure of a job that has lost executors this many times since it finished a stage, if that is too many. */
    static Optional<Failure> judgeDeaths(int deaths, Failure latest) {
        if (latest.code() == ErrorCode.CANCELLED) {
            return Optional.of(latest);
        }
        return deaths < DEATHS_IN_A_ROW
                ? Optional.empty()
                : Optional.of(new Failure(latest.code(), "Executors keep dying. " + latest.message()));
    }
}
