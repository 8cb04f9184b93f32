package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.job.JobSettings;
import java.util.function.Consumer;

/** The executors, and the scheduler that shares them among jobs. Inject it; any thread may call it. */
public interface Cluster {
    /**
     * Opens a job and returns at once. An executor starts now, so that its start-up overlaps planning. A job may have
     * to wait for older ones to close, so a driver must not wait on a second run while it holds one.
     *
     * @param resumptions how many times the job has been taken over from another leader
     * @throws PintailException if the settings ask for more executors than there is memory for
     */
    JobRun open(String job, int resumptions, Tenant tenant, JobSettings settings, RunListener listener);

    /**
     * Stops scheduling for good, and lets the executors go, to leave their output for the next leader. Open runs fail
     * with {@code SERVICE_UNAVAILABLE}.
     */
    void handOver();

    ClusterStatus status();

    /**
     * Has an executor finish its tasks, hand over its shuffle output and exit. This does not wait for it.
     *
     * @throws PintailException if there is no such executor
     */
    void drain(String executor);

    /** Adds a watcher of the autoscaler. It is called on the scheduler's thread, so it must not block. */
    void watch(Consumer<ScalingDecision> watcher);

    /** Adds a watcher that is called, in the same way, whenever the {@link #status} may have changed. */
    void watchActivity(Runnable watcher);

    /** Whether the scheduler has broken down, so that no job can run until the service is restarted. */
    boolean hasFailed();
}
