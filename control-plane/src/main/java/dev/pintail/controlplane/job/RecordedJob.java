package dev.pintail.controlplane.job;

import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;

/** A job as the store has it, which is all there is to know of one that has ended. */
record RecordedJob(JobStatus status, JobStore store) implements Job {
    @Override
    public List<LogEntry> log() {
        return store.log(status.id());
    }

    @Override
    public JobStatus cancel() {
        return status;
    }

    @Override
    public void follow(Follower follower) {
        follower.changed(status);
    }
}
