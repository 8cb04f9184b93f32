package dev.pintail.controlplane.store;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.pintail.protocol.cluster.ClusterHistory;
import dev.pintail.protocol.cluster.ClusterSample;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.json.Json;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The scaling decisions and the samples of demand, of every service on one database. Only the newest are kept. */
public final class ScalingStore {
    /** How many decisions, and how many samples, a sweep leaves. */
    public static final int MOST_KEPT = 10_000;

    private static final String DECISIONS = "scaling_decisions";
    private static final String SAMPLES = "cluster_samples";
    private static final int ROWS_AT_ONCE = 500;

    private final Database database;

    public ScalingStore(Database database) {
        this.database = database;
    }

    public void addDecisions(List<ScalingDecision> decisions) {
        add(DECISIONS, decisions, ScalingDecision::time);
    }

    /** Adds those of the samples that differ from the one before. */
    public void addChanges(List<ClusterSample> samples) {
        ClusterSample before = newest(SAMPLES, ClusterSample.class, "?", Instant.EPOCH, 1).stream()
                .findFirst()
                .orElse(null);
        List<ClusterSample> changes = new ArrayList<>();
        for (ClusterSample sample : samples) {
            if (before == null || !sample.equals(before.at(sample.time()))) {
                changes.add(sample);
            }
            before = sample;
        }
        add(SAMPLES, changes, ClusterSample::time);
    }

    /** At most the {@code limit} newest decisions since a time, and as many samples from the one in force then. */
    public ClusterHistory history(Instant since, int limit) {
        return new ClusterHistory(
                newest(DECISIONS, ScalingDecision.class, "?", since, limit),
                newest(
                        SAMPLES,
                        ClusterSample.class,
                        "(SELECT COALESCE(MAX(recorded), 0) FROM " + SAMPLES + " WHERE recorded <= ?)",
                        since,
                        limit));
    }

    /** Deletes what is older than a time, or beyond the number that is kept. */
    public void forgetBefore(Instant time) {
        for (String table : List.of(DECISIONS, SAMPLES)) {
            database.update(
                    "DELETE FROM " + table + " WHERE recorded < ? OR recorded <= (SELECT recorded FROM " + table
                            + " ORDER BY recorded DESC LIMIT 1 OFFSET ?)",
                    time,
                    MOST_KEPT);
        }
    }

    private <T> void add(String table, List<T> documents, Function<T, Instant> time) {
        if (documents.isEmpty()) {
            return;
        }
        Instant previous = database.query(
                        row -> Instant.EPOCH.plus(row.getLong(1), ChronoUnit.MICROS),
                        "SELECT COALESCE(MAX(recorded), 0) FROM " + table)
                .getFirst();
        for (List<T> batch : Lists.partition(documents, ROWS_AT_ONCE)) {
            List<Object> values = new ArrayList<>();
            for (T document : batch) {
                // Each goes after the one before, even if it has the same time or a predecessor's clock ran ahead.
                previous = Comparators.max(time.apply(document), previous.plus(1, ChronoUnit.MICROS));
                Collections.addAll(values, previous, Json.write(document));
            }
            database.update(
                    "INSERT INTO " + table + " (recorded, document) VALUES "
                            + String.join(", ", Collections.nCopies(batch.size(), "(?, ?)")),
                    values.toArray());
        }
    }

    private <T> List<T> newest(String table, Class<T> type, String start, Instant since, int limit) {
        return database.query(
                        row -> Json.read(row.getString(1), type),
                        "SELECT document FROM " + table + " WHERE recorded >= " + start
                                + " ORDER BY recorded DESC LIMIT ?",
                        since,
                        limit)
                .reversed();
    }
}
