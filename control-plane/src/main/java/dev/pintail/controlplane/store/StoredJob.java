package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.JobStatus;

/**
 * A job as last recorded. Until it ends, only its owner knows how far it has come.
 *
 * @param owner the service that accepted it
 */
public record StoredJob(String owner, JobStatus status) {}
