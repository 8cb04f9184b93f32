package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;

/**
 * A job's call for executors of one size.
 *
 * @param executors how many it would keep busy, which is a fraction if it has little to do
 * @param exact whether it cannot run on fewer, or on larger ones
 * @param reason in words that follow the job's name
 */
record Need(ExecutorSize size, double executors, boolean exact, String reason) {}
