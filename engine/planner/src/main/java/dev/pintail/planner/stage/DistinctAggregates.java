package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.util.ImmutableBitSet;

/** Restates an aggregate with DISTINCT calls as several that have none, so that each can be computed in parts. */
final class DistinctAggregates {
    private DistinctAggregates() {}

    /** Gives nothing if the rows must instead be shuffled whole, by the aggregate's keys. */
    static Optional<RelNode> restate(Aggregate aggregate, Placed input) {
        Optional<RelNode> levels = inTwoLevels(aggregate, new Settled(input));
        List<AggregateCall> calls = aggregate.getAggCallList();
        if (levels.isPresent()
                || aggregate.getGroupCount() > 0
                || calls.size() == 1
                || !Relations.repeatable(input.plan())) {
            return levels;
        }
        // With no keys that would be one task, so each call is computed apart and the single rows are joined.
        return calls.stream()
                .map(call -> alone(call, new Settled(input)))
                .reduce((left, right) -> Relations.join(left, right, JoinRelType.INNER, List.of()));
    }

    private static RelNode alone(AggregateCall call, RelNode input) {
        return Relations.aggregate(
                Relations.select(input, call.getArgList()),
                0,
                List.of(Relations.renumber(call, call.getArgList()::indexOf)));
    }

    /**
     * Groups by the keys and the distinct arguments, and then by the keys. That needs every distinct call to have the
     * same arguments and no filter.
     */
    private static Optional<RelNode> inTwoLevels(Aggregate aggregate, RelNode input) {
        List<AggregateCall> distinct = aggregate.getAggCallList().stream()
                .filter(AggregateCall::isDistinct)
                .toList();
        List<Integer> arguments = distinct.getFirst().getArgList();
        if (distinct.stream()
                .anyMatch(call -> AccumulatorOperator.of(call).phase() != AccumulatorOperator.Phase.ROWS
                        || !call.getArgList().equals(arguments))) {
            return Optional.empty();
        }
        ImmutableBitSet keys = aggregate.getGroupSet().union(ImmutableBitSet.of(arguments));
        List<Integer> order = new ArrayList<>(keys.asList());
        order.addAll(ImmutableBitSet.range(Relations.width(input)).except(keys).asList());
        List<AggregateCall> inner = new ArrayList<>();
        List<AggregateCall> outer = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            AggregateCall moved = Relations.renumber(call, order::indexOf);
            if (call.isDistinct()) {
                outer.add(moved.withDistinct(false));
            } else {
                outer.add(AccumulatorOperator.merge(call, keys.cardinality() + inner.size()));
                inner.add(moved);
            }
        }
        RelNode groups = Relations.aggregate(Relations.select(input, order), keys.cardinality(), inner);
        return Optional.of(Relations.aggregate(groups, aggregate.getGroupCount(), outer));
    }
}
