package dev.pintail.protocol.access;

import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.type.DataSize;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What tenants may have, and what they have used.
 *
 * @param from the first day, in UTC, whose use is counted
 * @param to the last such day
 */
public record TenantReport(LocalDate from, LocalDate to, List<Entry> tenants) {
    /**
     * One tenant.
     *
     * @param declaration absent if it has used something in the period but is no longer declared
     * @param unfinishedJobs at this moment
     * @param memory of its executors, at this moment
     */
    public record Entry(
            String name, @Nullable Declaration declaration, long unfinishedJobs, DataSize memory, Usage usage) {}

    /**
     * What the operator has declared of a tenant.
     *
     * @param jobs how many may be unfinished, whether that was declared or is its share of the service's limit
     */
    public record Declaration(
            @Nullable DataSize memory,
            int jobs,
            int weight,
            List<String> readOnly,
            List<String> readWrite,
            @Nullable String serviceAccount,
            @Nullable String storageSecret) {}

    /** The jobs that ended in the period, however they ended, and their cost. */
    public record Usage(long jobs, Cost cost) {
        public static final Usage NONE = new Usage(0, Cost.NONE);
    }
}
