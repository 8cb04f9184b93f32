package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.job.Jobs;
import dev.pintail.controlplane.store.UsageStore;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.access.TenantReport;
import dev.pintail.protocol.access.TenantReport.Declaration;
import dev.pintail.protocol.access.TenantReport.Usage;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The route that says what tenants may have, and what they have used. */
record TenantRoutes(Tenants tenants, Jobs jobs, Cluster cluster, UsageStore usage, InstantSource clock) {
    void report(Exchange exchange) {
        Parameters parameters = new Parameters(exchange);
        LocalDate to = parameters.day("to").orElseGet(() -> LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC));
        LocalDate from = parameters.day("from").orElse(to.withDayOfMonth(1));
        if (from.isAfter(to)) {
            throw Refusal.badRequest("The period would start on " + from + ", after its end on " + to);
        }
        Map<String, Usage> used = usage.byTenant(from, to);
        Map<String, Long> unfinished =
                jobs.unfinished().stream().collect(Collectors.groupingBy(JobStatus::tenant, Collectors.counting()));
        Map<String, DataSize> memory = cluster.status().executors().stream()
                .collect(Collectors.toMap(
                        ExecutorStatus::tenant, executor -> executor.size().memory(), DataSize::plus));
        exchange.sendJson(new TenantReport(
                from,
                to,
                Stream.concat(tenants.all().stream().map(Tenant::name), used.keySet().stream())
                        .filter(exchange.caller()::maySee)
                        .distinct()
                        .sorted()
                        .map(name -> new TenantReport.Entry(
                                name,
                                tenants.find(name).map(this::declaration).orElse(null),
                                unfinished.getOrDefault(name, 0L),
                                memory.getOrDefault(name, DataSize.ZERO),
                                used.getOrDefault(name, Usage.NONE)))
                        .toList()));
    }

    private Declaration declaration(Tenant tenant) {
        return new Declaration(
                tenant.quota().memory().orElse(null),
                jobs.quotas().of(tenant),
                tenant.quota().weight(),
                tenant.prefixes().readOnly().stream().map(Location::toString).toList(),
                tenant.prefixes().readWrite().stream().map(Location::toString).toList(),
                tenant.identity().serviceAccount().orElse(null),
                tenant.identity().storageSecret().orElse(null));
    }
}
