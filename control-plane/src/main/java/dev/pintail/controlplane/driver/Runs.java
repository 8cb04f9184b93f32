package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.controlplane.cluster.RunListener;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.job.JobSettings;

/** All that drivers need of the cluster. */
@FunctionalInterface
interface Runs {
    /** As {@link Cluster#open}. */
    JobRun open(String job, int resumptions, Tenant tenant, JobSettings settings, RunListener listener);
}
