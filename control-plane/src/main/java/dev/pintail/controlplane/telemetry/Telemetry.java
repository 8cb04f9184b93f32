package dev.pintail.controlplane.telemetry;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.job.JobWatcher;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.replica.Leadership;
import dev.pintail.controlplane.telemetry.export.OtlpSettings;
import dev.pintail.controlplane.telemetry.export.TraceExport;
import dev.pintail.controlplane.telemetry.metrics.ServiceMetrics;
import dev.pintail.controlplane.telemetry.trace.Traces;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.job.JobDetail;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** Watches the jobs and the cluster from when it is made. */
public final class Telemetry {
    /** The most that a collector which does not answer can add to the service's exit. */
    private static final Duration FLUSH_LIMIT = Duration.ofSeconds(3);

    private final ServiceMetrics metrics;
    private final Optional<TraceExport> export;

    public Telemetry(
            Jobs jobs,
            Tenants tenants,
            Cluster cluster,
            Leadership leadership,
            Traces traces,
            Map<String, String> environment) {
        EventLog log = new EventLog();
        metrics = new ServiceMetrics(tenants, jobs::unfinished, cluster::status, leadership::leads);
        export = OtlpSettings.from(environment).map(settings -> new TraceExport(settings, metrics::traced));
        cluster.watch(log::decided);
        cluster.watch(metrics::decided);
        jobs.watch(log);
        jobs.watch(metrics);
        export.ifPresent(sender -> jobs.watch(new Exporting(sender, traces)));
    }

    /** Every metric, in Prometheus's text format. */
    public String scrape() throws IOException {
        return metrics.scrape();
    }

    /** Sends the traces that still wait, which are read from the store. No later one is sent. */
    public void flush() throws InterruptedException {
        if (export.isPresent()) {
            export.get().flush(FLUSH_LIMIT);
        }
    }

    private record Exporting(TraceExport export, Traces traces) implements JobWatcher {
        @Override
        public void ended(JobDetail job) {
            export.export(job.status().trace(), () -> traces.of(job));
        }
    }
}
