package dev.pintail.storage.dataset;

import java.time.Duration;

/**
 * The times by which jobs judge each other.
 *
 * @param pulse how often a job shows that it is alive
 * @param lease how long a job must be seen to show nothing, before one that waits for its lock ends that lock
 * @param abandonment how long nothing must have been written in a staging folder, before another job deletes it
 */
record Timing(Duration pulse, Duration lease, Duration abandonment) {
    static final Timing DEFAULT = new Timing(Duration.ofSeconds(5), Duration.ofSeconds(30), Duration.ofDays(7));
}
