package dev.pintail.controlplane.store;

import dev.pintail.protocol.access.TenantReport.Usage;
import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.job.JobStatus;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What each tenant's jobs have cost, by the day in UTC on which they ended. It outlives their history. */
public final class UsageStore {
    private final Database database;

    public UsageStore(Database database) {
        this.database = database;
    }

    /** The use from one day to another, both included, of each tenant that had any. */
    public Map<String, Usage> byTenant(LocalDate from, LocalDate to) {
        return database
                .query(
                        row -> Map.entry(
                                row.getString(1),
                                new Usage(row.getLong(2), new Cost(row.getDouble(3), row.getDouble(4)))),
                        "SELECT tenant, SUM(jobs), SUM(core_seconds), SUM(gigabyte_seconds) FROM daily_usage WHERE day BETWEEN ? AND ? GROUP BY tenant",
                        from.toEpochDay(),
                        to.toEpochDay())
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Goes before the change that ends the job's row, so that an end which is recorded twice is counted once. */
    static Change count(JobStatus ended) {
        return Change.of(
                """
                INSERT INTO daily_usage (day, tenant, jobs, core_seconds, gigabyte_seconds)
                SELECT ?, tenant, 1, ?, ? FROM jobs WHERE id = ? AND ended IS NULL
                ON CONFLICT (day, tenant) DO UPDATE SET
                    jobs = daily_usage.jobs + 1,
                    core_seconds = daily_usage.core_seconds + excluded.core_seconds,
                    gigabyte_seconds = daily_usage.gigabyte_seconds + excluded.gigabyte_seconds""",
                LocalDate.ofInstant(Objects.requireNonNull(ended.ended()), ZoneOffset.UTC)
                        .toEpochDay(),
                ended.cost().coreSeconds(),
                ended.cost().gigabyteSeconds(),
                ended.id());
    }
}
