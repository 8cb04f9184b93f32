package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.util.Optional;

/**
 * How an executor is divided among tasks. A slot is a core with an equal share of the memory, and a task takes as many
 * as its demand comes to. An executor that can spare it also keeps an express lane: a little memory, and no core of its
 * own, in which a short job gets past long ones.
 *
 * @param memory of all the slots together
 */
record Slots(int count, DataSize memory, Optional<DataSize> express) {
    private static final double EXPRESS_SHARE = 0.125;

    static Slots of(ExecutorSize size) {
        DataSize kernel = MemoryLayout.of(size.memory()).kernel();
        Optional<DataSize> express =
                Optional.of(kernel.times(EXPRESS_SHARE)).filter(lane -> lane.exceeds(MemoryLayout.SMALLEST_KERNEL));
        DataSize memory = kernel.minus(express.orElse(DataSize.ZERO));
        // It is better to leave cores unused than to give them too little.
        return new Slots(
                Math.clamp(memory.bytes() / MemoryLayout.SMALLEST_KERNEL.bytes(), 1, size.cores()), memory, express);
    }

    /** The fewest with which a task can start. */
    int needed(Demand demand) {
        return Math.clamp(Math.ceilDiv(demand.memory().min(memory).bytes() * count, memory.bytes()), 1, count);
    }

    /** The most that it has a use for. */
    int wanted(Demand demand) {
        return Math.clamp(demand.cores(), needed(demand), count);
    }

    Grant grant(int slots) {
        return new Grant(slots, new DataSize(memory.bytes() * slots / count));
    }
}
