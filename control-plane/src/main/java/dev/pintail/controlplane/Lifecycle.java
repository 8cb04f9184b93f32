package dev.pintail.controlplane;

import dev.pintail.controlplane.cluster.ClusterJournal;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.telemetry.Telemetry;
import dev.pintail.protocol.error.Failure;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Tidies up while the service runs, and ends its jobs when it stops. */
@Singleton
final class Lifecycle {
    private static final Logger LOG = Logger.getLogger(Lifecycle.class);
    private static final Duration TIDY_INTERVAL = Duration.ofMinutes(1);

    /** For tasks to stop by themselves, so that followers hear of the end, before the executors are killed. */
    private static final Duration CANCEL_LIMIT = Duration.ofSeconds(2);

    /** For commits to finish and staged output to go. What is left after that, the next service settles. */
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(20);

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("tidy").daemon().factory());
    private final Jobs jobs;

    Lifecycle(Jobs jobs) {
        this.jobs = jobs;
    }

    void start(@Observes StartupEvent event) {
        var _ = timer.scheduleWithFixedDelay(this::tidy, 0, TIDY_INTERVAL.toSeconds(), TimeUnit.SECONDS);
    }

    void cancelJobs(@Observes ShutdownDelayInitiatedEvent event) throws InterruptedException {
        timer.shutdown();
        jobs.shutDown(CANCEL_LIMIT);
    }

    void stop(
            @Observes ShutdownEvent event,
            Database database,
            Owners owners,
            ClusterJournal journal,
            Telemetry telemetry)
            throws InterruptedException, IOException {
        boolean idle = jobs.shutDown(CLEAN_UP_LIMIT);
        journal.close();
        telemetry.flush();
        // Otherwise a driver is still at work, and no one else may settle its job until this process has gone.
        if (idle && timer.awaitTermination(CANCEL_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
            jobs.sessions().leave();
            owners.leave();
            database.close();
        }
    }

    private void tidy() {
        try {
            jobs.tidy();
        } catch (RuntimeException e) {
            LOG.warnf("Cannot tidy up: %s", Failure.of(e).message());
        }
    }
}
