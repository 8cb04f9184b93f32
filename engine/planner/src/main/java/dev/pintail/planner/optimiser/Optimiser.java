package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.estimate.Estimator;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Runs the passes, each once, in a fixed order. */
public final class Optimiser {
    private final Estimator estimator = new Estimator();
    private final IdentityHashMap<Shared, Shared> sharedPlans = new IdentityHashMap<>();

    private Optimiser() {}

    /** Optimises plans that may share parts. */
    public static List<RelNode> optimise(List<RelNode> plans) {
        return plans.stream().map(new Optimiser()::run).toList();
    }

    private RelNode run(RelNode analysed) {
        RelNode plan = TopN.merge(FilterPushdown.push(optimiseShared(analysed)));
        // Pruning comes first for true row widths, and again for the columns that a new join order frees.
        plan = ColumnPruning.prune(JoinOrder.reorder(ColumnPruning.prune(plan), estimator));
        return KeyFilters.add(plan, estimator);
    }

    private RelNode optimiseShared(RelNode plan) {
        if (!(plan instanceof Shared shared)) {
            return Relations.mapInputs(plan, this::optimiseShared);
        }
        Shared optimised = sharedPlans.get(shared);
        if (optimised == null) {
            optimised = new Shared(run(shared.plan()), shared.keys());
            sharedPlans.put(shared, optimised);
        }
        return optimised;
    }
}
