package dev.pintail.protocol.stage;

import dev.pintail.protocol.type.DataSize;

/**
 * What each task of a stage asks for.
 *
 * @param cores one, unless the stage is a whole job run as one task
 * @param memory what it is expected to hold at once. It may be given more
 * @param executor the memory of the executors that the stage was planned for. It may run on larger ones
 */
public record Demand(int cores, DataSize memory, DataSize executor) {
    /** One core of any executor. */
    public static final Demand LEAST = new Demand(1, DataSize.ZERO, DataSize.ZERO);

    public Demand atLeast(DataSize needed) {
        return new Demand(cores, memory.max(needed), executor);
    }
}
