package dev.pintail.controlplane.job;

import java.time.Duration;

/**
 * How long things are kept once their job has ended, or they were last used.
 *
 * @param results a job's rows
 * @param history its status, request and log; these stay at least as long as the rows
 * @param artifacts uploaded code and rows
 */
public record Retention(Duration results, Duration history, Duration artifacts) {}
