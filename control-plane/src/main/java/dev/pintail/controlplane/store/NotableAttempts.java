package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.AttemptStatus;
import java.util.List;

/**
 * The attempts of a job that best explain its time.
 *
 * @param others how many attempts and activities the job has had besides those here
 */
public record NotableAttempts(List<AttemptStatus> attempts, long others) {}
