package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;

/**
 * What a job's record needs to be brought up to date.
 *
 * @param attempts those that have changed since it last was
 */
public record Snapshot(JobDetail detail, List<PlacedAttempt> attempts) {
    /** Of a job of which nothing is known but its status. */
    public static Snapshot of(JobStatus status) {
        return new Snapshot(new JobDetail(status, null, List.of(), List.of(), List.of(), List.of()), List.of());
    }

    public JobStatus status() {
        return detail.status();
    }
}
