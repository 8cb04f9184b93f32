package dev.pintail.controlplane;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.ClusterJournal;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.replica.Election;
import dev.pintail.controlplane.replica.Leadership;
import dev.pintail.controlplane.replica.Role;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.telemetry.Telemetry;
import dev.pintail.protocol.error.Failure;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Event;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Starts a leader's duties when this service takes them on, and lays them down when it stops. */
@Singleton
final class Lifecycle implements Leadership.Listener {
    private static final Logger LOG = Logger.getLogger(Lifecycle.class);
    private static final Duration TIDY_INTERVAL = Duration.ofMinutes(1);

    /** For what an outage left out of a takeover, or let be stored without an answer. */
    private static final Duration RESUME_INTERVAL = Duration.ofSeconds(2);

    /** For tasks to stop by themselves, so that followers hear of the end, before the executors are killed. */
    private static final Duration CANCEL_LIMIT = Duration.ofSeconds(2);

    /** For commits to finish and staged output to go. What is left after that, the next service settles. */
    private static final Duration CLEAN_UP_LIMIT = Duration.ofSeconds(20);

    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(
            2, Thread.ofPlatform().name("tidy-", 0).daemon().factory());

    private final Leadership leadership;
    private final Jobs jobs;
    private final Cluster cluster;

    private final ClusterJournal journal;
    private final Database database;
    private final Event<Role.Leader> leading;

    Lifecycle(
            Leadership leadership,
            Jobs jobs,
            Cluster cluster,
            ClusterJournal journal,
            Database database,
            Event<Role.Leader> leading) {
        this.leadership = leadership;
        this.jobs = jobs;
        this.cluster = cluster;

        this.journal = journal;
        this.database = database;
        this.leading = leading;
    }

    @Override
    public void elected() {
        leading.fire((Role.Leader) leadership.role());
        journal.start();
        if (leadership instanceof Election) {
            repeat("resume jobs", RESUME_INTERVAL, jobs::resume);
        }
        repeat("tidy up", TIDY_INTERVAL, jobs::tidy);
    }

    /** An orderly shutdown would act on jobs that are no longer ours, and kill executors that are handing over. */
    @Override
    public void deposed() {
        System.err.println("Stopping, because another replica took over while this one was paused or cut off");
        Runtime.getRuntime().halt(1);
    }

    void endJobs(@Observes ShutdownDelayInitiatedEvent event) throws InterruptedException {
        if (leadership instanceof Election election) {
            election.withdraw();
            timer.shutdown();
            if (election.leads()) {
                handOver(election);
            }
        } else {
            timer.shutdown();
            jobs.shutDown(CANCEL_LIMIT);
        }
    }

    void stop(@Observes ShutdownEvent event, Owners owners, Telemetry telemetry)
            throws InterruptedException, IOException {
        boolean leaves = leadership instanceof Leadership.Unopposed && jobs.shutDown(CLEAN_UP_LIMIT);
        journal.close();
        telemetry.flush();
        // Otherwise a driver is still at work, and no one else may settle its job until this process has gone.
        if (leaves && timer.awaitTermination(CANCEL_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
            jobs.sessions().leave();
            owners.leave();
            database.close();
        }
    }

    private void handOver(Election election) throws InterruptedException {
        boolean idle = jobs.handOver(cluster::handOver, CLEAN_UP_LIMIT);
        journal.close();
        // Otherwise a commit is still under way, and the lease lapses once this process has gone.
        if (idle) {
            tryTo("release the lease", election::resign);
        }
    }

    private void repeat(String what, Duration interval, Runnable duty) {
        var _ = timer.scheduleWithFixedDelay(() -> tryTo(what, duty), 0, interval.toSeconds(), TimeUnit.SECONDS);
    }

    private void tryTo(String what, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            // An outage is logged once, where it is noticed.
            LOG.logf(
                    database.isAway() ? Logger.Level.DEBUG : Logger.Level.WARN,
                    "Cannot %s: %s",
                    what,
                    Failure.of(e).message());
        }
    }
}
