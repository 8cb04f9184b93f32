package dev.pintail.scheduler;

import java.time.Duration;

/**
 * How long the scheduler waits.
 *
 * @param start for an executor to become ready, before its jobs fail
 * @param cancel for a cancelled attempt to end, before its executor is stopped
 * @param idle for another job, before the executors are stopped
 */
public record Timeouts(Duration start, Duration cancel, Duration idle) {}
