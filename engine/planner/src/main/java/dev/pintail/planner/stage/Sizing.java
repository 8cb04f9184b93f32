package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.TableRead;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.table.ColumnStatistics;
import dev.pintail.protocol.type.DataSize;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/**
 * How much goes into one task, one partition and one broadcast.
 *
 * @param cores the cores of all the job's executors together
 * @param input the stored bytes of the columns that the job reads
 */
public record Sizing(int cores, DataSize executorMemory, DataSize input) {
    private static final DataSize MAX_BROADCAST = DataSize.ofMebibytes(32);
    private static final DataSize MAX_SCAN_PER_TASK = DataSize.ofMebibytes(1024);
    private static final DataSize MAX_SHUFFLE_PER_TASK = DataSize.ofMebibytes(256);

    /** Stored data is several times larger as Arrow, and partitions can be merged but not split. */
    private static final DataSize STORED_PER_PARTITION = DataSize.ofMebibytes(128);

    /** A task has a fixed cost, so a second one for a core must have this much to do. */
    private static final DataSize MIN_PER_EXTRA_TASK = DataSize.ofMebibytes(64);

    /** The sizing of a job that has these operators. */
    public static Sizing of(List<RelNode> operators, int cores, DataSize executorMemory) {
        DataSize input = operators.stream()
                .flatMap(operator -> operator instanceof TableRead read ? read.statistics().stream() : Stream.empty())
                .map(ColumnStatistics::storedSize)
                .reduce(DataSize.ZERO, DataSize::plus);
        return new Sizing(cores, executorMemory, input);
    }

    /** Whether one executor is better off running the whole job as one task, with no exchange. */
    public boolean fitsOneTask() {
        return !input.exceeds(executorMemory.times(0.25));
    }

    /** The most that every task of a stage is sent a copy of, or that one task is left to sort. */
    DataSize broadcastLimit() {
        return Collections.min(List.of(MAX_BROADCAST, executorMemory.times(1.0 / 32)));
    }

    /** One count for the whole job, so that any two shuffles on the same keys line up. */
    int partitions() {
        return Math.clamp(
                Math.ceilDiv(input.bytes(), STORED_PER_PARTITION.bytes()),
                Math.min(4 * cores, Output.Shuffle.MAX_PARTITIONS),
                Output.Shuffle.MAX_PARTITIONS);
    }

    /** Enough partitions for a task to take several of them. */
    int partitionsFor(DataSize shuffled) {
        return Math.min(2 * tasksToRead(shuffled), Output.Shuffle.MAX_PARTITIONS);
    }

    int tasksToScan(DataSize stored) {
        return tasks(stored, Collections.min(List.of(MAX_SCAN_PER_TASK, executorMemory.times(0.25))));
    }

    int tasksToRead(DataSize shuffled) {
        return tasks(shuffled, Collections.min(List.of(MAX_SHUFFLE_PER_TASK, executorMemory.times(0.125))));
    }

    /** Whole waves of tasks, so that no core idles through the last one. */
    private int tasks(DataSize total, DataSize most) {
        long waves = Math.max(
                Math.ceilDiv(total.bytes(), most.bytes() * cores),
                total.exceeds(MIN_PER_EXTRA_TASK.times(2.0 * cores)) ? 2 : 1);
        return Math.toIntExact(waves * cores);
    }
}
