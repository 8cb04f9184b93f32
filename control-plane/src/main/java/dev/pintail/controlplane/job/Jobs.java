package dev.pintail.controlplane.job;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.store.JobKey;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Submitter;
import dev.pintail.protocol.trace.TraceStart;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Every job in the store. Those that are submitted here run here, each on a virtual thread. */
public final class Jobs {

    private static final Failure SHUT_DOWN =
            new Failure(ErrorCode.CANCELLED, "The job was cancelled because its service shut down");

    private static final Failure HANDED_OVER =
            new Failure(ErrorCode.SERVICE_UNAVAILABLE, "The leader is handing the job over");
    static final Failure PROGRAM_ENDED =
            new Failure(ErrorCode.CANCELLED, "The job was cancelled because its program did not finish");

    private final Map<String, LiveJob> live = new ConcurrentHashMap<>();
    /** The programs among them that may still submit jobs, each with its tenant. */
    private final Map<String, Tenant> programs = new HashMap<>();

    private final Watchers watchers = new Watchers();
    private final Archive archive;
    private final JobStore store;
    private final Owners owners;
    private final Orphans orphans;
    private final Sessions sessions;
    private final Supervisor supervisor;
    private final Succession succession;
    private final JobQuotas quotas;
    private final Driver driver;
    private final InstantSource clock;
    private boolean closed;
    private volatile boolean handingOver;

    public Jobs(Archive archive, Owners owners, Tenants tenants, Driver driver, InstantSource clock) {
        this.archive = archive;
        this.store = archive.store();
        this.owners = owners;
        this.sessions = new Sessions(archive, owners, clock);
        this.orphans = new Orphans(archive, owners, sessions, driver, clock);
        this.supervisor = new Supervisor(archive, driver, watchers, clock);
        this.succession = new Succession(archive, tenants, watchers, clock);
        this.quotas = new JobQuotas(tenants);
        this.driver = driver;
        this.clock = clock;
    }

    /** Records a job durably, starts it, and returns its first status. A program's job joins the program's trace. */
    public JobStatus submit(
            JobRequest request, Tenant tenant, Submitter submitter, TraceStart trace, List<JobKey> keys) {
        TraceStart joined = Optional.ofNullable(request.settings().parent())
                .map(live::get)
                .map(program -> program.status().trace().from(trace.call()))
                .orElse(trace);
        LiveJob job = new LiveJob(request, tenant, submitter, joined, watchers, clock);
        JobStatus accepted = job.status();
        admit(request, job, keys);
        watchers.accepted(accepted);
        start(request, job);
        return accepted;
    }

    public Submissions submissions() {
        return new Submissions(this, archive);
    }

    /** As {@link Job#cancel}. If the job has not ended by then, the next leader too will know that it is cancelled. */
    public JobStatus cancel(Job job) throws InterruptedException {
        JobStatus status = job.cancel();
        if (!status.state().ended()) {
            archive.takeovers().cancel(status.id());
        }
        return status;
    }

    /** Checks a request and says what it would come to, without making a job of it. */
    public Analysis analyse(JobRequest request, Tenant tenant) throws InterruptedException {
        try {
            return driver.analyse(request, tenant);
        } catch (StackOverflowError | OutOfMemoryError e) {
            throw new PintailException(Supervisor.explain(e));
        }
    }

    public JobQuotas quotas() {
        return quotas;
    }

    public Sessions sessions() {
        return sessions;
    }

    /** Throws {@code NOT_FOUND} if there is no such job, and just the same if the caller may not see it. */
    public Job find(Caller caller, String id) {
        Job own = live.get(id);
        return own != null && caller.maySee(own.status().tenant()) ? own : current(stored(caller, id));
    }

    public History history() {
        return new History(this, store, clock);
    }

    /** This service's jobs that have not ended. */
    public List<JobStatus> unfinished() {
        return live.values().stream()
                .map(LiveJob::status)
                .filter(job -> !job.state().ended())
                .toList();
    }

    /** Adds a watcher of this service's jobs. */
    public void watch(JobWatcher watcher) {
        watchers.add(watcher);
    }

    /** Ends the jobs of dead services, and deletes what has expired. */
    public void tidy() {
        orphans.settle();
        orphans.settleOwnCommits();
        archive.sweeper().sweep();
    }

    /** Refuses new jobs, cancels this service's, and says whether they all ended within the limit. */
    public boolean shutDown(Duration limit) throws InterruptedException {
        synchronized (this) {
            closed = true;
        }
        return stop(List.copyOf(live.values()), SHUT_DOWN, limit);
    }

    /** Runs the unfinished jobs that are this service's but that it is not running, as a new leader must. */
    public void resume() {
        archive.takeovers().unfinished(owners.self()).stream()
                .filter(id -> !live.containsKey(id))
                .forEach(this::adopt);
    }

    /**
     * Refuses new jobs, and leaves this service's for the next leader, except that a commit goes on to its end. Says
     * whether every driver stopped within the limit.
     *
     * @param releaseExecutors comes before the drivers stop, which would have the executors drop the jobs' output
     */
    public boolean handOver(Runnable releaseExecutors, Duration limit) throws InterruptedException {
        synchronized (this) {
            closed = true;
        }
        handingOver = true;
        releaseExecutors.run();
        return stop(List.copyOf(live.values()), HANDED_OVER, limit);
    }

    /** The lock waits out an admission. A job that is still not live has ended, or has nobody to run it. */
    private synchronized Job adopt(String id) {
        Job own = live.get(id);
        if (own != null) {
            return own;
        }
        JobStatus stored = stored(id).status();
        if (stored.state().ended()) {
            return new RecordedJob(stored, store);
        }
        checkOpen();
        JobRequest request = store.request(id);
        LiveJob job = succession.takeOver(stored, request);
        live.put(id, job);
        start(request, job);
        return job;
    }

    private synchronized void checkOpen() {
        if (closed) {
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "The service is shutting down");
        }
    }

    private synchronized void admit(JobRequest request, LiveJob job, List<JobKey> keys) {
        checkOpen();
        checkParent(request, job.tenant());
        quotas.requireRoom(job, live.values());
        store.add(
                new StoredJob(owners.self(), job.status()),
                request,
                Needs.of(request).session().orElse(null),
                job.log(),
                keys);
        live.put(job.status().id(), job);
        if (request.program() != null) {
            programs.put(job.status().id(), job.tenant());
        }
    }

    private synchronized void checkParent(JobRequest request, Tenant tenant) {
        String parent = request.settings().parent();

        if (parent != null && !tenant.equals(programs.get(parent))) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "The job's parent '" + parent + "' is not a program that is running in this service");
        }
    }

    private void start(JobRequest request, LiveJob job) {
        Thread.ofVirtual().name("job-" + job.status().id()).start(() -> {
            try (LogScope _ = LogScope.of(job.status())) {
                drive(request, job);
            }
        });
    }

    private void drive(JobRequest request, LiveJob job) {
        String id = job.status().id();
        Supervisor.Run run = supervisor.run(request, job);
        if (handingOver && run.failedWith(ErrorCode.SERVICE_UNAVAILABLE)) {
            supervisor.leave(job);
            return;
        }
        // The jobs of a program that ended normally are ones that it chose not to wait for.
        if (closeProgram(id) && run.ending().status().state() != JobState.SUCCEEDED) {
            cancelJobsOf(id);
        }
        supervisor.record(run, job);
        live.remove(id);
    }

    /** Admits no more jobs under this one, and says whether it is a program. */
    private synchronized boolean closeProgram(String id) {
        return programs.remove(id) != null;
    }

    private void cancelJobsOf(String program) {
        List<LiveJob> children = live.values().stream()
                .filter(job -> program.equals(job.status().parent()))
                .toList();
        try {
            var _ = stop(children, PROGRAM_ENDED, LiveJob.CANCEL_WAIT);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops jobs, and says whether they all ended within the limit. */
    private static boolean stop(List<LiveJob> jobs, Failure reason, Duration limit) throws InterruptedException {
        jobs.forEach(job -> job.stop(reason));
        long started = System.nanoTime();
        for (LiveJob job : jobs) {
            if (!job.awaitEnd(limit.minusNanos(System.nanoTime() - started))) {
                return false;
            }
        }
        return true;
    }

    StoredJob stored(Caller caller, String id) {
        return Optional.of(id)
                .filter(JobNames::isId)
                .flatMap(store::find)
                .filter(job -> caller.maySee(job.status().tenant()))
                .orElseThrow(() -> noSuchJob(id));
    }

    StoredJob stored(String id) {
        return store.find(id).orElseThrow(() -> noSuchJob(id));
    }

    private static PintailException noSuchJob(String id) {
        return new PintailException(ErrorCode.NOT_FOUND, "There is no job '" + id + "'");
    }

    Job current(StoredJob job) {
        String id = job.status().id();
        if (job.status().state().ended()) {
            return new RecordedJob(job.status(), store);
        }
        if (!job.owner().equals(owners.self())) {
            // A dead owner does not answer, and then the record is brought up to date and read.
            return new PeerJob(job, owners, () -> {
                orphans.settle();
                return recorded(id);
            });
        }
        return adopt(id);
    }

    private Job recorded(String id) {
        return new RecordedJob(stored(id).status(), store);
    }
}
