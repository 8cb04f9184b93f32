package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.ClusterJournal;
import dev.pintail.controlplane.job.Archive;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.secret.Secrets;
import dev.pintail.controlplane.tenant.Tenants;
import java.time.InstantSource;

/** The parts of the service that its routes act on. */
public record Backend(
        Jobs jobs,
        Archive archive,
        Cluster cluster,
        ClusterJournal journal,
        Tenants tenants,
        Audit audit,
        Secrets secrets,
        InstantSource clock) {}
