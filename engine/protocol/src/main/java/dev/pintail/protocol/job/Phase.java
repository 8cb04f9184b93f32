package dev.pintail.protocol.job;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a job's time that is not a stage's.
 *
 * @param ended absent while it lasts
 * @param reason why the job waited
 */
public record Phase(
        Kind kind,
        Instant started,
        @Nullable Instant ended,
        @Nullable String reason) {
    /** How the reason begins when it is not for want of a new executor that a job waits. */
    public static final String BEHIND_OTHER_JOBS = "Queued behind other jobs";

    /** This phase, ended at this time unless it had ended. */
    public Phase endedBy(Instant time) {
        return ended == null ? new Phase(kind, started, time, reason) : this;
    }

    /** What the job was doing. A wait can overlap stages, since some tasks may run while others cannot start. */
    public enum Kind {
        PLANNING,
        WAITING,
        COMMIT
    }
}
