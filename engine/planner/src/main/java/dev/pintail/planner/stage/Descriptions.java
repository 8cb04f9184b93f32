package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Rows;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Stepped;
import dev.pintail.planner.algebra.TableRead;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;

/** Says in a line what a fragment does, in the order in which it happens. */
final class Descriptions {
    private static final int MAX_STEPS = 24;

    private Descriptions() {}

    static String of(RelNode plan, String destination) {
        List<String> steps = new ArrayList<>();
        addSteps(plan, steps, new HashSet<>());
        return steps.stream().limit(MAX_STEPS).collect(Collectors.joining(", "))
                + (steps.size() > MAX_STEPS ? ", ..." : "") + " -> " + destination;
    }

    private static void addSteps(RelNode plan, List<String> steps, Set<RelNode> described) {
        if (plan instanceof Shared shared && described.add(shared)) {
            addSteps(shared.plan(), steps, described);
        }
        plan.getInputs().forEach(input -> addSteps(input, steps, described));
        if (!(plan instanceof Project || plan instanceof Hinted)) {
            steps.add(step(plan));
        }
    }

    private static String step(RelNode plan) {
        return switch (plan) {
            case TableRead read -> "scan " + read.name();
            case StageRead read ->
                switch (read.share()) {
                            case WHOLE -> "all of stage ";
                            case GIVEN -> "pieces of stage ";
                            case PART, ONE -> "stage ";
                        }
                        + read.source().stage();
            case Shared _ -> "shared rows";
            case Stepped step -> step.code().description();
            case Arranged arranged ->
                arranged.arrangement() instanceof Arranged.Coalesce ? "coalesce" : "sort within partitions";
            case Extended extended ->
                switch (extended.kind()) {
                    case USER_FUNCTION -> "Java function";
                    case GENERATOR -> "explode";
                    case WINDOW -> "window";
                    case POSITION -> "sample";
                };
            case Rows _ -> "values";
            case Filter _ -> "filter";
            case Aggregate aggregate ->
                aggregate.getAggCallList().stream()
                                .anyMatch(
                                        call -> AccumulatorOperator.of(call).phase() == AccumulatorOperator.Phase.PARTS)
                        ? "final aggregate"
                        : "aggregate";
            case Join join -> join.getJoinType().lowerName + " join";
            case SetOp set -> set.kind.lowerName;
            case Ordered ordered
            when ordered.count() == Ordered.ALL -> ordered.keys().isEmpty() ? "offset" : "sort";
            case Ordered ordered -> (ordered.keys().isEmpty() ? "limit " : "top ") + ordered.count();
            default -> throw new IllegalArgumentException("Cannot describe " + plan.getRelTypeName());
        };
    }
}
