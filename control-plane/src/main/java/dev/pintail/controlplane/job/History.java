package dev.pintail.controlplane.job;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.insight.Findings;
import dev.pintail.controlplane.store.AttemptQuery;
import dev.pintail.controlplane.store.JobFilter;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.controlplane.telemetry.trace.Traces;
import dev.pintail.protocol.job.AttemptPage;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Timeline;
import dev.pintail.protocol.trace.Trace;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds jobs and reads their records, whichever service ran them. An id that is unknown, or that the caller may not see, is thrown as {@code NOT_FOUND}. */
public final class History {
    private final Jobs jobs;
    private final JobStore store;
    private final InstantSource clock;

    History(Jobs jobs, JobStore store, InstantSource clock) {
        this.jobs = jobs;
        this.store = store;
        this.clock = clock;
    }

    /** Lists at most {@code limit} of the jobs that pass the filter, starting after {@code before} if that is given. */
    public JobPage list(Caller caller, int limit, JobFilter filter, @Nullable String before) {
        if (filter.parent() != null) {
            var _ = jobs.stored(caller, filter.parent());
        }
        if (filter.tenant() != null && !caller.maySee(filter.tenant())) {
            return new JobPage(List.of(), null);
        }
        List<StoredJob> found = store.newest(
                limit + 1,
                caller.isAdmin() ? filter : filter.within(caller.tenant().name()),
                before == null ? null : jobs.stored(caller, before).status());
        // Only its owner knows the state of a job that has not ended.
        List<JobStatus> page = found.stream()
                .limit(limit)
                .map(job -> jobs.current(job).status())
                .filter(job -> filter.allows(job.state()))
                .toList();
        return new JobPage(
                page, found.size() > limit ? found.get(limit - 1).status().id() : null);
    }

    /** A job's record, with its findings. */
    public JobDetail detail(Caller caller, String id) {
        return Findings.addTo(jobs.find(caller, id).detail(), clock.instant());
    }

    public AttemptPage attempts(Caller caller, String id, AttemptQuery query) {
        var _ = saved(caller, id);
        return store.attempts().page(id, query, clock.instant());
    }

    public Timeline timeline(Caller caller, String id) {
        return store.attempts().timeline(saved(caller, id).status(), clock.instant());
    }

    public Trace trace(Caller caller, String id) {
        return new Traces(store, clock).withChildren(saved(caller, id).detail());
    }

    /** Brings the store up to date with a job that runs here. Another service's is at most a second ahead of it. */
    private Job saved(Caller caller, String id) {
        Job job = jobs.find(caller, id);
        if (job instanceof LiveJob own) {
            own.save(store::save);
        }
        return job;
    }
}
