package dev.pintail.controlplane.job;

import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Every job in the store. Those that are submitted here run here, each on a virtual thread. */
public final class Jobs {
    private static final Logger LOG = Logger.getLogger(Jobs.class);
    private static final int MOST_UNFINISHED = 1000;
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(5);
    private static final Failure SHUT_DOWN =
            new Failure(ErrorCode.CANCELLED, "The job was cancelled because its service shut down");

    private final Map<String, LiveJob> live = new ConcurrentHashMap<>();
    private final Archive archive;
    private final JobStore store;
    private final Owners owners;
    private final Orphans orphans;
    private final Driver driver;
    private final InstantSource clock;
    private boolean closed;

    public Jobs(Archive archive, Owners owners, Driver driver, InstantSource clock) {
        this.archive = archive;
        this.store = archive.store();
        this.owners = owners;
        this.orphans = new Orphans(archive, owners, driver, clock);
        this.driver = driver;
        this.clock = clock;
    }

    /** Records a job durably, starts it, and returns its first status. */
    public JobStatus submit(JobRequest request) {
        LiveJob job = new LiveJob(JobNames.newId(clock.instant()), JobNames.nameOf(request), clock);
        JobStatus accepted = job.status();
        admit(request, job);
        Thread.ofVirtual().name("job-" + accepted.id()).start(() -> drive(request, job));
        Duration timeout = request.settings().timeout();
        if (timeout != null) {
            Thread.startVirtualThread(() -> stopAfter(timeout, job));
        }
        return accepted;
    }

    /** Throws {@code NOT_FOUND} if there is no such job. */
    public Job find(String id) {
        Job own = live.get(id);
        return own != null ? own : current(stored(id));
    }

    /** Lists at most {@code limit} jobs, starting after the job {@code before} if one is given. */
    public JobPage list(int limit, @Nullable String before) {
        List<StoredJob> found = before == null
                ? store.newest(limit + 1)
                : store.before(stored(before).status(), limit + 1);
        List<JobStatus> page =
                found.stream().limit(limit).map(job -> current(job).status()).toList();
        return new JobPage(page, found.size() > limit ? page.getLast().id() : null);
    }

    /** Ends the jobs of dead services, and deletes what has expired. */
    public void tidy() {
        archive.sweep();
        orphans.settle();
        orphans.settleOwnCommits();
    }

    /** Refuses new jobs, cancels this service's, and says whether they all ended within the limit. */
    public boolean shutDown(Duration limit) throws InterruptedException {
        synchronized (this) {
            closed = true;
        }
        live.values().forEach(job -> job.stop(SHUT_DOWN));
        long started = System.nanoTime();
        for (LiveJob job : live.values()) {
            if (!job.awaitEnd(limit.minusNanos(System.nanoTime() - started))) {
                return false;
            }
        }
        return true;
    }

    private synchronized void admit(JobRequest request, LiveJob job) {
        if (closed) {
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "The service is shutting down");
        }
        if (live.size() >= MOST_UNFINISHED) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The service has " + MOST_UNFINISHED + " unfinished jobs, which is its limit. Try again later");
        }
        store.add(new StoredJob(owners.self(), job.status()), request, job.log());
        live.put(job.status().id(), job);
    }

    private void drive(JobRequest request, LiveJob job) {
        String id = job.status().id();
        Ending ending;
        List<String> files = List.of();
        try {
            Driver.Completion completion = driver.run(request, archive.resultFolder(id), job);
            files = completion.files();
            ending = Ending.succeeded(job, clock.instant(), completion.outcome());
        } catch (Throwable thrown) {
            ending = Ending.failed(job, clock.instant(), failure(id, thrown));
        }
        // Recorded first, so that whoever hears of the end can fetch the result from any service.
        while (!tryToRecord(ending, files)) {
            job.end(ending);
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
        job.end(ending);
        live.remove(id);
    }

    private boolean tryToRecord(Ending ending, List<String> files) {
        try {
            archive.record(ending, files);
            return true;
        } catch (RuntimeException e) {
            LOG.warnf(
                    "Cannot yet record the end of job %s: %s",
                    ending.status().id(), Failure.of(e).message());
            return false;
        }
    }

    private static Failure failure(String id, Throwable thrown) {
        Failure failure = switch (thrown) {
            case StackOverflowError _ ->
                new Failure(ErrorCode.LIMIT_EXCEEDED, "The query is nested too deeply to plan");
            case OutOfMemoryError _ ->
                new Failure(ErrorCode.OUT_OF_MEMORY, "The service ran out of memory while it planned the job");
            default -> Failure.of(thrown);
        };
        if (failure.code() == ErrorCode.INTERNAL_ERROR) {
            LOG.errorf(thrown, "Job %s failed", id);
        }
        return failure;
    }

    private static void stopAfter(Duration timeout, LiveJob job) {
        try {
            if (!job.awaitEnd(timeout)) {
                String length = timeout.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
                job.stop(new Failure(ErrorCode.TIMED_OUT, "The job did not end within its time-out of " + length));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private StoredJob stored(String id) {
        return Optional.of(id)
                .filter(JobNames::isId)
                .flatMap(store::find)
                .orElseThrow(() -> new PintailException(ErrorCode.NOT_FOUND, "There is no job '" + id + "'"));
    }

    private Job current(StoredJob job) {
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
        // The lock waits out an admission. A job that is still not live has ended since its row was read.
        synchronized (this) {
            Job own = live.get(id);
            return own != null ? own : recorded(id);
        }
    }

    private Job recorded(String id) {
        return new RecordedJob(stored(id).status(), store);
    }
}
