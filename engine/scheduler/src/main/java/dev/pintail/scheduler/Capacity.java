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
 * @param warm how many executors of the smallest class are kept when no job wants them
 */
public record Capacity(List<ExecutorSize> classes, ExecutorSize limit, int warm) {
    /** One executor that takes the whole of a machine. */
    public static Capacity of(ExecutorSize machine) {
        return new Capacity(List.of(machine), machine, 0);
    }

    /**
     * What a job may have. If it asks for a number of executors, classes shrink until that many are within the limit.
     *
     * @throws PintailException if that leaves an executor too little memory
     */
    public Terms terms(JobSettings settings) {
        Integer executors = settings.executors();
        return executors == null
                ? new Terms(
                        classes.stream()
                                .map(size -> new Offer(most(size), size))
                                .toList(),
                        Terms.Count.AT_MOST)
                : new Terms(exactly(executors), Terms.Count.EXACTLY);
    }

    private int most(ExecutorSize size) {
        return (int) Math.min(
                limit.cores() / size.cores(),
                limit.memory().bytes() / size.memory().bytes());
    }

    private List<Offer> exactly(int executors) {
        DataSize memory = new DataSize(limit.memory().bytes() / executors);
        if (MemoryLayout.SMALLEST_EXECUTOR.exceeds(memory)) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    ("An executor needs at least %s, so the service's %s of memory is enough for %s, not %s."
                                    + " Ask for fewer executors, or raise PINTAIL_MEMORY")
                            .formatted(
                                    MemoryLayout.SMALLEST_EXECUTOR,
                                    limit.memory(),
                                    limit.memory().bytes() / MemoryLayout.SMALLEST_EXECUTOR.bytes(),
                                    executors));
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
