package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.cluster.RunListener;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** A cluster whose executors and demand a test sets. */
final class FakeCluster implements Cluster {
    static final ExecutorSize SIZE = new ExecutorSize(2, DataSize.ofMebibytes(4096));

    private final List<ExecutorStatus> executors = new CopyOnWriteArrayList<>();
    private final List<Consumer<ScalingDecision>> watchers = new CopyOnWriteArrayList<>();
    private final List<Runnable> activityWatchers = new CopyOnWriteArrayList<>();
    private volatile int wanted;

    /** Has an executor become ready, of this many that are wanted. */
    void start(String id, int wanted, Instant time) {
        this.wanted = wanted;
        executors.add(new ExecutorStatus(
                id,
                "default",
                SIZE,
                ExecutorStatus.State.READY,
                time,
                time,
                0,
                DataSize.ZERO,
                DataSize.ZERO,
                DataSize.ZERO,
                null));
        decide(new ScalingDecision(time, ScalingDecision.Action.START, id, SIZE, "A job wants it"));
    }

    @Override
    public JobRun open(String job, int resumptions, Tenant tenant, JobSettings settings, RunListener listener) {
        throw new AssertionError("The fake driver runs no tasks");
    }

    @Override
    public void handOver() {}

    @Override
    public ClusterStatus status() {
        return new ClusterStatus(SIZE.times(4), List.of(SIZE), SIZE.times(wanted), 0, List.copyOf(executors));
    }

    @Override
    public void drain(String id) {
        ExecutorStatus executor = executors.stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new PintailException(ErrorCode.NOT_FOUND, "There is no executor '" + id + "'"));
        executors.remove(executor);
        decide(new ScalingDecision(executor.requested(), ScalingDecision.Action.DRAIN, id, SIZE, "An operator asked"));
    }

    @Override
    public void watch(Consumer<ScalingDecision> watcher) {
        watchers.add(watcher);
    }

    @Override
    public void watchActivity(Runnable watcher) {
        activityWatchers.add(watcher);
    }

    @Override
    public boolean hasFailed() {
        return false;
    }

    private void decide(ScalingDecision decision) {
        watchers.forEach(watcher -> watcher.accept(decision));
        activityWatchers.forEach(Runnable::run);
    }
}
