package dev.pintail.controlplane.telemetry.trace;

import dev.pintail.controlplane.store.JobFilter;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.NotableAttempts;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.trace.Trace;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** Reads jobs' traces from the store, which is never asked for more than a trace can hold. */
public record Traces(JobStore store, InstantSource clock) {
    private static final int MOST_ATTEMPTS = Trace.MOST_SPANS / 2;

    /** Each has a call and a job. */
    private static final int MOST_CHILDREN = Trace.MOST_SPANS / 2 - 10;

    /** The spans that are this job's own. A program's jobs have traces that go below these. */
    public Trace of(JobDetail job) {
        return builder(job).build(clock.instant());
    }

    /** As {@link #of}, with the top spans of a program's newest jobs. */
    public Trace withChildren(JobDetail job) {
        String id = job.status().id();
        List<JobStatus> children = store.newest(MOST_CHILDREN, new JobFilter(null, Set.of(), id, null), null).stream()
                .map(StoredJob::status)
                .toList();
        long older = children.size() < MOST_CHILDREN ? 0 : store.countChildren(id) - MOST_CHILDREN;
        return builder(job).children(children).leavingOut(2 * older).build(clock.instant());
    }

    private TraceBuilder builder(JobDetail job) {
        NotableAttempts notable = store.attempts().notable(job.status().id(), MOST_ATTEMPTS, clock.instant());
        return new TraceBuilder(job).attempts(notable.attempts()).leavingOut(notable.others());
    }
}
