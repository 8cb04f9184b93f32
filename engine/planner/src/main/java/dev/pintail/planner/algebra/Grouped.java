package dev.pintail.planner.algebra;

import dev.pintail.protocol.error.Origin;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** An aggregate with one set of keys. */
final class Grouped extends Aggregate implements Located {
    private final List<Origin> origins;

    Grouped(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls, List<Origin> origins) {
        super(Relations.CLUSTER, Relations.TRAITS, List.of(), input, keys, null, calls);
        this.origins = origins;
    }

    @Override
    public List<Origin> origins() {
        return origins;
    }

    @Override
    public RelNode at(List<Origin> origins) {
        return new Grouped(input, groupSet, aggCalls, origins);
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> keySets,
            List<AggregateCall> calls) {
        return new Grouped(input, keys, calls, origins);
    }
}
