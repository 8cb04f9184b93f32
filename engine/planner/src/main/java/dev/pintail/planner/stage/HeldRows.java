package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;

/** Finds the rows that every task can get for itself from a small finished stage, so that they need no stage of their own. */
final class HeldRows {
    /** Of the limit: a stage of their own could drop columns first. */
    private static final double SHARE_IF_DIVIDED = 1.0 / 4;

    /** Every task would compute on the rows again. */
    private static final DataSize MOST_TO_COMPUTE_ON = new DataSize(64 << 10);

    private HeldRows() {}

    /** The plan, reading all of that stage. */
    static Optional<RelNode> readWhole(RelNode plan, DataSize limit) {
        return Relations.repeatable(plan) ? within(plan, limit) : Optional.empty();
    }

    private static Optional<RelNode> within(RelNode plan, DataSize limit) {
        return switch (plan) {
            case StageRead read -> {
                DataSize most = read.share() == StageRead.Share.WHOLE ? limit : limit.times(SHARE_IF_DIVIDED);
                yield read.source().size().exceeds(most)
                        ? Optional.empty()
                        : Optional.of(read.source().whole());
            }
            case Filter _ -> over(plan, limit);
            case Project project when Relations.onlyColumns(project.getProjects()) -> over(plan, limit);
            case Project _, Aggregate _ -> over(plan, limit.min(MOST_TO_COMPUTE_ON));
            default -> Optional.empty();
        };
    }

    private static Optional<RelNode> over(RelNode operator, DataSize limit) {
        return within(operator.getInput(0), limit).map(input -> Relations.withInputs(operator, List.of(input)));
    }
}
