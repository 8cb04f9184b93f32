package dev.pintail.controlplane.job;

import java.time.Duration;

/**
 * How long things are kept once their job has ended.
 *
 * @param results a job's rows
 * @param history its status, request and log; these stay at least as long as the rows
 */
public record Retention(Duration results, Duration history) {}
