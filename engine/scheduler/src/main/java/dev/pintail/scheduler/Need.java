package dev.pintail.scheduler;

/**
 * A job's call for executors of one kind.
 *
 * @param executors how many it would keep busy, which is a fraction if it has little to do
 * @param exact whether it cannot run on fewer, or on larger ones
 * @param reason in words that follow the job's name
 */
record Need(Kind kind, double executors, boolean exact, String reason) {}
