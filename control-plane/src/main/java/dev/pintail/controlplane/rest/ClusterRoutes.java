package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.cluster.Cluster;
import dev.pintail.controlplane.cluster.ClusterJournal;
import dev.pintail.controlplane.store.ScalingStore;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.DateTimeException;
import java.time.Duration;

/** What each route under {@code /v1/cluster} does. */
record ClusterRoutes(Cluster cluster, ClusterJournal journal, Audit audit) {
    private static final int DEFAULT_HISTORY = 1000;
    private static final Duration LONGEST_PERIOD = Duration.ofDays(36_525);

    void status(Exchange exchange) {
        exchange.sendJson(cluster.status());
    }

    void history(Exchange exchange) {
        exchange.sendJson(journal.history(
                exchange.parameter("period").map(ClusterRoutes::period).orElse(LONGEST_PERIOD),
                new Parameters(exchange)
                        .number("limit", 1, ScalingStore.MOST_KEPT)
                        .orElse(DEFAULT_HISTORY)));
    }

    void drain(Exchange exchange) {
        String id = exchange.pathParameter("id");
        if (cluster.status().executors().stream().map(ExecutorStatus::id).noneMatch(id::equals)) {
            throw new PintailException(ErrorCode.NOT_FOUND, "There is no executor '" + id + "'");
        }
        audit.record(exchange.caller(), "drain executor", id);
        cluster.drain(id);
        exchange.sendEmpty(202);
    }

    private static Duration period(String text) {
        try {
            Duration period = Duration.parse(text);
            if (period.isPositive() && period.compareTo(LONGEST_PERIOD) <= 0) {
                return period;
            }
        } catch (DateTimeException e) {
            // Refused below, in the same words.
        }
        throw Refusal.badRequest(
                "'period' must be an ISO 8601 duration of up to 100 years, such as PT90M, not '" + text + "'");
    }
}
