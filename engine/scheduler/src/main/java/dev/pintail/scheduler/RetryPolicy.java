package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.task.ExecutorSize;
import java.util.Optional;

/** Decides whether a failure is worth another try. */
final class RetryPolicy {
    private static final int FAULTS_PER_TASK = 3;
    private static final int DEATHS_PER_JOB = 3;

    /** What to do about a failed attempt. */
    sealed interface Verdict {}

    /** Run the task again with this grant. */
    record Retry(Grant grant) implements Verdict {}

    /** Fail the job. */
    record GiveUp(Failure failure) implements Verdict {}

    private RetryPolicy() {}

    /** Judges an attempt that failed, after as many earlier attempts at its task as its id says. */
    static Verdict judge(Attempt attempt, Failure failure) {
        if (failure.code() == ErrorCode.OUT_OF_MEMORY) {
            ExecutorSize size = attempt.executor().allocation().size();
            Grant whole = GrantPolicy.whole(size);
            return whole.memory().exceeds(attempt.grant().memory())
                    ? new Retry(whole)
                    : new GiveUp(outOfMemory(attempt, size, failure));
        }
        return failure.code().fault() == Fault.SYSTEM && attempt.id().attempt() < FAULTS_PER_TASK
                ? new Retry(attempt.grant())
                : new GiveUp(failure);
    }

    /** The failure of a job that has seen this many executors die, if it should not be given another. */
    static Optional<Failure> judgeDeaths(int deaths, Failure latest) {
        if (latest.code() == ErrorCode.CANCELLED) {
            return Optional.of(latest);
        }
        return deaths < DEATHS_PER_JOB
                ? Optional.empty()
                : Optional.of(new Failure(latest.code(), "Executors keep dying. " + latest.message()));
    }

    private static Failure outOfMemory(Attempt attempt, ExecutorSize size, Failure failure) {
        return new Failure(
                ErrorCode.OUT_OF_MEMORY,
                "Stage %s (%s) ran out of memory with all %s that an executor of %s has for queries. %s"
                        .formatted(
                                attempt.id().stage(),
                                attempt.stage().description(),
                                attempt.grant().memory(),
                                size.memory(),
                                failure.message()),
                failure.origin());
    }
}
