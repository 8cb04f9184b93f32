package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.cluster.RunListener;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.job.JobSettings;
import java.util.function.Consumer;

/** A cluster for tests in which nothing should ask for an executor. */
final class NoCluster implements Cluster {
    @Override
    public JobRun open(String job, int resumptions, Tenant tenant, JobSettings settings, RunListener listener) {
        throw unexpected();
    }

    @Override
    public void handOver() {}

    @Override
    public ClusterStatus status() {
        throw unexpected();
    }

    @Override
    public void drain(String executor) {
        throw unexpected();
    }

    @Override
    public void watch(Consumer<ScalingDecision> watcher) {
        throw unexpected();
    }

    private static AssertionError unexpected() {
        return new AssertionError("No executor should be asked for");
    }

    @Override
    public void watchActivity(Runnable watcher) {}

    @Override
    public boolean hasFailed() {
        return false;
    }
}
