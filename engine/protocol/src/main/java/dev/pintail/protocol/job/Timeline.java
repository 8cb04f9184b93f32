package dev.pintail.protocol.job;

import java.time.Instant;
import java.util.List;

/**
 * When and where a job's attempts ran. If there are many, neighbours are merged, so that there are about
 * {@value #MOST_BARS} bars at most.
 *
 * @param start when the job was submitted
 * @param end when it ended, or now
 * @param lanes each executor's together, in the order in which the job first used them
 */
public record Timeline(Instant start, Instant end, List<Lane> lanes) {
    public static final int MOST_BARS = 2000;

    /**
     * Attempts that ran one after another on an executor, which has as many lanes as it ran attempts at once.
     *
     * @param slot which of that executor's lanes this is, from 0
     */
    public record Lane(String executor, int slot, List<Bar> bars) {}

    /**
     * One attempt, or several of one stage.
     *
     * @param task the lowest of their tasks
     * @param failed how many of them ended without their output counting
     * @param running how many of them have not ended
     * @param fromMillis when the first began, counted from the timeline's start
     * @param toMillis when the last ended, or the timeline's end
     */
    public record Bar(int stage, int task, int attempts, int failed, int running, long fromMillis, long toMillis) {}
}
