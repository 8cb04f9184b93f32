package dev.pintail.controlplane.job;

import dev.pintail.controlplane.insight.Recorder;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.LogEntry;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import java.util.List;

/** A job as the store has it, which is all there is to know of one that has ended. */
record RecordedJob(JobStatus status, JobStore store) implements Job {
    @Override
    public JobDetail detail() {
        return store.detail(status.id()).orElseGet(() -> {
            Recorder unsaved = new Recorder(store.request(status.id()));
            status.stages().forEach(stage -> unsaved.stageChanged(stage, status.submitted()));
            return unsaved.detail(status);
        });
    }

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
