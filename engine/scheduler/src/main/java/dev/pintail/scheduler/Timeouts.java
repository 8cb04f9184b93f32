package dev.pintail.scheduler;

import java.time.Duration;

/**
 * How long the scheduler waits.
 *
 * @param start for an executor to become ready, before the jobs that have no other fail
 * @param cancel for a cancelled attempt or a dismissed executor to end, before the executor is stopped
 * @param idle for a job to want an executor again, before it is drained
 * @param drain for the attempts on an executor that is being terminated, before they are moved to another
 * @param silence for an executor to answer a ping, before it is taken for frozen or cut off
 */
public record Timeouts(Duration start, Duration cancel, Duration idle, Duration drain, Duration silence) {}
