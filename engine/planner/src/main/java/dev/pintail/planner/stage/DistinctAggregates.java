package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Relations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;

/** Restates an aggregate with DISTINCT calls as two that have none, so that both can be computed in parts. */
final class DistinctAggregates {
    private DistinctAggregates() {}

    /**
     * Groups by the keys and the distinct arguments, and then by the keys. That needs every distinct call to have the
     * same arguments and no filter.
     */
    static Optional<Aggregate> inTwoLevels(Aggregate aggregate, RelNode input) {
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
        return Optional.of((Aggregate) Relations.aggregate(groups, aggregate.getGroupCount(), outer));
    }
}
