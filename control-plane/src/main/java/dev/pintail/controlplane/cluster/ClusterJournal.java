package dev.pintail.controlplane.cluster;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.store.ScalingStore;
import dev.pintail.protocol.cluster.ClusterHistory;
import dev.pintail.protocol.cluster.ClusterSample;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.jboss.logging.Logger;

/**
 * Records each scaling decision, and demand against capacity whenever that changes. It samples and writes at most once
 * a second, apart from the scheduler and from jobs, and does nothing while the cluster is still.
 */
public final class ClusterJournal implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ClusterJournal.class);
    private static final Duration SPACING = Duration.ofSeconds(1);

    private final Cluster cluster;
    private final ScalingStore store;
    private final InstantSource clock;

    /** Starts with a permit, since a predecessor that was killed left its last sample in force. */
    private final Semaphore changes = new Semaphore(1);

    private final BlockingQueue<ScalingDecision> decisions = new LinkedBlockingQueue<>();
    private final List<ClusterSample> samples = new ArrayList<>();
    private volatile boolean open;

    public ClusterJournal(Cluster cluster, ScalingStore store, InstantSource clock) {
        this.cluster = cluster;
        this.store = store;
        this.clock = clock;
    }

    /** Only a leader does this. Until then nothing is recorded. */
    public void start() {
        open = true;
        cluster.watch(decisions::add);
        cluster.watchActivity(changes::release);
        Thread.ofVirtual().name("cluster-journal").start(this::run);
    }

    /** As {@link ScalingStore#history}, for the period that ends at this moment. */
    public synchronized ClusterHistory history(Duration period, int limit) {
        sample(cluster.status());
        write();
        return store.history(clock.instant().minus(period), limit);
    }

    /** Writes what is left, and that the executors have gone. */
    @Override
    public synchronized void close() {
        samples.add(new ClusterSample(clock.instant(), ExecutorSize.NOTHING, ExecutorSize.NOTHING, 0, 0));
        write();
        open = false;
        changes.release();
    }

    private void run() {
        while (open) {
            changes.acquireUninterruptibly();
            changes.drainPermits();
            sample(cluster.status());
            // By then a short job has had its answer, and does not wait behind these writes.
            Uninterruptibles.sleepUninterruptibly(SPACING);
            write();
        }
    }

    private synchronized void sample(ClusterStatus status) {
        List<ExecutorSize> started = status.executors().stream()
                .filter(executor -> executor.ready() != null)
                .map(ExecutorStatus::size)
                .toList();
        samples.add(new ClusterSample(
                clock.instant(),
                status.demand(),
                started.stream().reduce(ExecutorSize.NOTHING, ExecutorSize::plus),
                started.size(),
                status.waitingTasks()));
    }

    private synchronized void write() {
        List<ScalingDecision> made = new ArrayList<>();
        decisions.drainTo(made);
        try {
            if (open) {
                store.addDecisions(made);
                store.addChanges(samples);
            }
        } catch (PintailException e) {
            // A gap in the history is better than holding on to it through an outage.
            LOG.warnf("Cannot record how the executors changed: %s", e.getMessage());
        } finally {
            samples.clear();
        }
    }
}
