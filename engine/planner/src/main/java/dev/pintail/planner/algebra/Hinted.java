package dev.pintail.planner.algebra;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** The same rows, with the user's wish for how they get to a join that reads them. */
public final class Hinted extends SingleRel {
    private final Strategy strategy;

    /** How a join's input is moved. */
    public enum Strategy {
        BROADCAST,
        SHUFFLE
    }

    public Hinted(RelNode input, Strategy strategy) {
        super(Relations.CLUSTER, Relations.TRAITS, input);
        this.strategy = strategy;
    }

    /** The hint on a join's input. One that is below another join was meant for that join. */
    public static Optional<Strategy> on(RelNode plan) {
        return switch (plan) {
            case Hinted hinted -> Optional.of(hinted.strategy);
            case Shared shared -> on(shared.plan());
            case SingleRel single -> on(single.getInput());
            default -> Optional.empty();
        };
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Hinted(inputs.getFirst(), strategy);
    }
}
