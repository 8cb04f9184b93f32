package dev.pintail.protocol.job;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a job was slow, in plain words.
 *
 * @param stage the stage that it concerns, if it concerns one
 * @param time about how much of the job's time it accounts for
 * @param summary what happened, with the numbers that show it
 * @param advice what to do about it
 */
public record Finding(Cause cause, @Nullable Integer stage, Duration time, String summary, String advice) {
    /** The kinds of trouble. */
    public enum Cause {
        SKEW,
        SPILL,
        SMALL_FILES,
        MEMORY_RETRIES,
        PLANNING,
        WAITING_FOR_EXECUTORS,
        WAITING_FOR_JOBS,
        /** One stage holds most of a long job's time, and none of the other causes says why. */
        HEAVY_STAGE
    }
}
