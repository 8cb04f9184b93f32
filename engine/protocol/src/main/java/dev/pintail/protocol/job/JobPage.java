package dev.pintail.protocol.job;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Jobs, newest first.
 *
 * @param next the value of {@code before} that gives the next page, if there is one
 */
public record JobPage(List<JobStatus> jobs, @Nullable String next) {}
