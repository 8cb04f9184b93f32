package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.Offer;
import dev.pintail.protocol.type.DataSize;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The operator's limits on executors.
 *
 * @param classes the sizes that executors come in: at least one, each with more memory than the one before, and each
 *     within the limit
 * @param limit what all executors together may have
 * @param warm how many executors of the smallest class are kept, for the {@link #DEFAULT_TENANT}, when no job wants them
 * @param shares by tenant. One that is left out has {@link Share#EQUAL}
 */
public record Capacity(List<ExecutorSize> classes, ExecutorSize limit, int warm, Map<String, Share> shares) {
    public static final String DEFAULT_TENANT = "default";

    public Capacity(List<ExecutorSize> classes, ExecutorSize limit, int warm) {
        this(classes, limit, warm, Map.of());
    }

    public Capacity dividedInto(Map<String, Share> others) {
        return new Capacity(classes, limit, warm, others);
    }

    /** One executor that takes the whole of a machine. */
    public static Capacity of(ExecutorSize machine) {
        return new Capacity(List.of(machine), machine, 0);
    }

    /**
     * What a job may have. If it asks for a number of executors, classes shrink until that many are within the limit.
     *
     * @throws PintailException if that leaves an executor too little memory
     */
    public Terms terms(String tenant, JobSettings settings) {
        Integer executors = settings.executors();
        return executors == null
                ? new Terms(tenant, atMost(tenant), Terms.Count.AT_MOST)
                : new Terms(tenant, exactly(tenant, executors), Terms.Count.EXACTLY);
    }

    /** The most that a tenant's executors may have together. */
    DataSize memory(String tenant) {
        return share(tenant).quota().orElse(limit.memory()).min(limit.memory());
    }

    Share share(String tenant) {
        return shares.getOrDefault(tenant, Share.EQUAL);
    }

    /** The classes within the tenant's quota or, if there is none, the smallest cut down to it. */
    List<Offer> atMost(String tenant) {
        DataSize memory = memory(tenant);
        List<Offer> offers = classes.stream()
                .filter(size -> !size.memory().exceeds(memory))
                .map(size -> new Offer(
                        (int) Math.min(
                                limit.cores() / size.cores(),
                                memory.bytes() / size.memory().bytes()),
                        size))
                .toList();
        return offers.isEmpty() ? exactly(tenant, 1) : offers;
    }

    private List<Offer> exactly(String tenant, int executors) {
        DataSize memory = new DataSize(memory(tenant).bytes() / executors);
        if (MemoryLayout.SMALLEST_EXECUTOR.exceeds(memory)) {
            boolean quota = limit.memory().exceeds(memory(tenant));
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    ("An executor needs at least %s, so the %s's %s of memory is enough for %s, not %s."
                                    + " Ask for fewer executors, or raise %s")
                            .formatted(
                                    MemoryLayout.SMALLEST_EXECUTOR,
                                    quota ? "tenant" : "service",
                                    memory(tenant),
                                    memory(tenant).bytes() / MemoryLayout.SMALLEST_EXECUTOR.bytes(),
                                    executors,
                                    quota ? "its quota" : "PINTAIL_MEMORY"));
        }
        int cores = Math.max(1, limit.cores() / executors);
        Map<DataSize, Offer> byMemory = new LinkedHashMap<>();
        for (ExecutorSize size : classes) {
            ExecutorSize shrunk = new ExecutorSize(
                    Math.min(size.cores(), cores), size.memory().min(memory));
            byMemory.putIfAbsent(shrunk.memory(), new Offer(executors, shrunk));
        }
        return List.copyOf(byMemory.values());
    }
}
