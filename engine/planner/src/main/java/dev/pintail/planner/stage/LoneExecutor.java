package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Where a job can have only one executor, exchanges bring it no more cores, and cost more than the kernel's own spilling. */
final class LoneExecutor {
    /** More would make one task keep other jobs waiting, and lose much if it failed. */
    private static final DataSize MOST_INPUT = DataSize.ofMebibytes(2048);

    /** With less, the joins of a whole job may have no room to spill from. */
    private static final DataSize LEAST_MEMORY = DataSize.ofMebibytes(2048);

    private LoneExecutor() {}

    /** Whether a job of these operators, which reads so much, is better run as one task. */
    static boolean needsNoExchange(List<RelNode> operators, DataSize input, DataSize memory) {
        return !input.exceeds(MOST_INPUT)
                && !LEAST_MEMORY.exceeds(memory)
                && operators.stream().flatMap(Relations::accumulators).allMatch(AccumulatorOperator::staysSmall);
    }
}
