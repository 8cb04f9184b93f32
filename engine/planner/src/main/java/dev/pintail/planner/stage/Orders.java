package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Stepped;
import dev.pintail.protocol.stage.Output;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;

/** Says where the order of a fragment's rows matters. */
final class Orders {
    private Orders() {}

    /** Whether the rows come in an order that a user may expect: sorted, or as stored. */
    static boolean has(RelNode plan) {
        return switch (plan) {
            case Ordered _, Leaf _, Stepped _, Arranged _ -> true;
            case Project _, Filter _, Union _, Extended _, Hinted _ ->
                plan.getInputs().stream().allMatch(Orders::has);
            default -> false;
        };
    }

    /** Whether which rows are kept, by a limit, a sample or an aggregate such as {@code first}, depends on their order. */
    static boolean decidesRows(RelNode plan) {
        return Relations.accumulators(plan).anyMatch(AccumulatorOperator::picksByOrder)
                || Relations.tree(plan).stream()
                        .anyMatch(node -> (node instanceof Ordered limit
                                        && limit.keys().isEmpty())
                                || (node instanceof Extended sample && sample.kind() == Extended.Kind.POSITION));
    }

    /** Whether sorted rows go to partition folders, where the kernel keeps their order only on one thread. */
    static boolean fillsFoldersInOrder(RelNode plan, Output output) {
        return output instanceof Output.DataFiles files
                && !files.partitionBy().isEmpty()
                && Relations.tree(plan).stream().anyMatch(Orders::sorts);
    }

    private static boolean sorts(RelNode node) {
        return (node instanceof Ordered sort && !sort.keys().isEmpty())
                || (node instanceof Arranged arranged && arranged.arrangement() instanceof Arranged.LocalSort);
    }

    /** The kernel aggregates rows in their order only on one thread. */
    static boolean needsOneThread(RelNode plan) {
        return Relations.tree(plan).stream()
                .anyMatch(node -> node instanceof Aggregate aggregate
                        && aggregate.getAggCallList().stream()
                                .anyMatch(call -> AccumulatorOperator.of(call).picksByOrder())
                        && Relations.tree(aggregate).stream()
                                .anyMatch(below -> below instanceof Ordered sort
                                        && !sort.keys().isEmpty()));
    }
}
