package dev.pintail.controlplane.store;

import org.jspecify.annotations.Nullable;

/**
 * One page of a job's attempts.
 *
 * @param stage the only stage to list, if there is one
 */
public record AttemptQuery(@Nullable Integer stage, Sort sort, Order order, int offset, int limit) {
    /** What attempts are listed by. Those that tie are in the order of their tasks. */
    public enum Sort {
        TASK,
        EXECUTOR,
        STARTED,
        /** From its start to its end, or until now. */
        TIME,
        ROWS,
        /** The most that it used. */
        MEMORY,
        SPILLED,
        FAILED
    }

    /** Which end comes first. */
    public enum Order {
        ASCENDING,
        DESCENDING
    }
}
