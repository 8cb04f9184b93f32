package dev.pintail.controlplane.job;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.JobRequest;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** Sees each job of this service from its start to its recorded end. */
final class Supervisor {
    private static final Logger LOG = Logger.getLogger(Supervisor.class);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(5);

    /** The most of a job's record and printed output that is lost if the service is killed. A quicker job is saved only at its end. */
    private static final Duration SAVE_INTERVAL = Duration.ofSeconds(1);

    private final Archive archive;
    private final Driver driver;
    private final JobWatcher watcher;
    private final InstantSource clock;

    Supervisor(Archive archive, Driver driver, JobWatcher watcher, InstantSource clock) {
        this.archive = archive;
        this.driver = driver;
        this.watcher = watcher;
        this.clock = clock;
    }

    /** Runs a job on the calling thread, and returns how it went. Nobody has been told yet. */
    Run run(JobRequest request, LiveJob job) {
        String id = job.status().id();
        Duration timeout = request.settings().timeout();
        if (timeout != null) {
            inBackground(() -> stopAfter(timeout, job));
        }
        inBackground(() -> {
            try (LogScope _ = LogScope.of(job.status())) {
                saveAsItRuns(job);
            }
        });
        try {
            archive.claim(job.tenant().name(), request);
            Driver.Completion completion = driver.run(request, archive.resultFolder(job.status()), job);
            return new Run(Ending.succeeded(job, clock.instant(), completion.outcome()), completion.files());
        } catch (Throwable thrown) {
            Failure failure = explain(thrown);
            if (failure.code() == ErrorCode.INTERNAL_ERROR) {
                LOG.errorf(thrown, "Job %s failed", id);
            }
            return new Run(Ending.failed(job, clock.instant(), failure), List.of());
        }
    }

    /** Records the end first, so that whoever hears of it can fetch the result from any service. */
    void record(Run run, LiveJob job) {
        while (!tryTo("record the end", job, () -> archive.record(run.ending(), run.files()))) {
            job.end(run.ending());
            LockSupport.parkNanos(RETRY_PAUSE.toNanos());
        }
        if (run.ending().status().failure() != null) {
            var _ = tryTo(
                    "discard the output", job, () -> driver.discard(job.status().id()));
        }
        watcher.ended(run.ending().snapshot().detail());
        job.end(run.ending());
    }

    static Failure explain(Throwable thrown) {
        return switch (thrown) {
            case StackOverflowError _ ->
                new Failure(ErrorCode.LIMIT_EXCEEDED, "The query is nested too deeply to plan");
            case OutOfMemoryError _ ->
                new Failure(ErrorCode.OUT_OF_MEMORY, "The service ran out of memory while it planned the job");
            default -> Failure.of(thrown);
        };
    }

    private void saveAsItRuns(LiveJob job) throws InterruptedException {
        long saved = 0;
        while (!job.awaitEnd(SAVE_INTERVAL)) {
            var _ = tryTo("save the record", job, () -> job.save(archive.store()::save));
            long printed = job.linesPrinted();
            if (printed > saved
                    && tryTo(
                            "save the log",
                            job,
                            () -> archive.store().setLog(job.status().id(), job.log()))) {
                saved = printed;
            }
        }
    }

    private static void stopAfter(Duration timeout, LiveJob job) throws InterruptedException {
        if (!job.awaitEnd(timeout)) {
            String length = timeout.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
            job.stop(new Failure(ErrorCode.TIMED_OUT, "The job did not end within its time-out of " + length));
        }
    }

    private static boolean tryTo(String what, LiveJob job, Runnable step) {
        try {
            step.run();
            return true;
        } catch (RuntimeException e) {
            LOG.warnf(
                    "Cannot yet %s of job %s: %s",
                    what, job.status().id(), Failure.of(e).message());
            return false;
        }
    }

    private static void inBackground(Watch watch) {
        Thread.startVirtualThread(() -> {
            try {
                watch.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** How a job ended, and the files of its result. */
    record Run(Ending ending, List<String> files) {}

    private interface Watch {
        void run() throws InterruptedException;
    }
}
