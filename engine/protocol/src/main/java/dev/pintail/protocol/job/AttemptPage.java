package dev.pintail.protocol.job;

import java.util.List;

/**
 * Some of a job's attempts.
 *
 * @param total how many there are on all pages
 */
public record AttemptPage(List<AttemptStatus> attempts, long total) {}
