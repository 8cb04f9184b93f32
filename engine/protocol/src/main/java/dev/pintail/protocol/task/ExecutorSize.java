package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;

/** What one executor may use. The memory is a limit on the whole process. */
public record ExecutorSize(int cores, DataSize memory) {
    public static final ExecutorSize NOTHING = new ExecutorSize(0, DataSize.ZERO);

    public ExecutorSize plus(ExecutorSize other) {
        return new ExecutorSize(cores + other.cores, memory.plus(other.memory));
    }

    public ExecutorSize times(int count) {
        return new ExecutorSize(cores * count, new DataSize(memory.bytes() * count));
    }

    public boolean isWithin(ExecutorSize limit) {
        return cores <= limit.cores && !memory.exceeds(limit.memory);
    }

    @Override
    public String toString() {
        return cores + (cores == 1 ? " core and " : " cores and ") + memory;
    }
}
