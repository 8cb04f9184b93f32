package dev.pintail.scheduler;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.util.Objects;

/** The executors that a job runs on: how many, and the size of each. */
public record Allocation(int executors, ExecutorSize size) {
    /**
     * Divides the whole of a pool evenly among as many executors as a job asks for, or gives it to one.
     *
     * @throws PintailException if that leaves an executor too little memory
     */
    public static Allocation of(JobSettings settings, ExecutorSize capacity) {
        int executors = Objects.requireNonNullElse(settings.executors(), 1);
        DataSize memory = new DataSize(capacity.memory().bytes() / executors);
        if (MemoryLayout.SMALLEST_EXECUTOR.exceeds(memory)) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    ("An executor needs at least %s, so the service's %s of memory is enough for %s, not %s."
                                    + " Ask for fewer executors, or raise PINTAIL_MEMORY")
                            .formatted(
                                    MemoryLayout.SMALLEST_EXECUTOR,
                                    capacity.memory(),
                                    capacity.memory().bytes() / MemoryLayout.SMALLEST_EXECUTOR.bytes(),
                                    executors));
        }
        return new Allocation(executors, new ExecutorSize(Math.max(1, capacity.cores() / executors), memory));
    }

    /** The cores of all the executors together. */
    public int cores() {
        return executors * size.cores();
    }
}
