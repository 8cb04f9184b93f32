package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** Finds the rows of each shared plan that none of its readers wants. */
final class SharedFilters {
    /** For each reader of a plan, its conditions on single columns. */
    private final IdentityHashMap<Shared, List<Map<Integer, List<RexNode>>>> readers = new IdentityHashMap<>();

    SharedFilters(List<RelNode> plans) {
        List<RelNode> shared = Relations.withShared(plans).stream()
                .filter(Shared.class::isInstance)
                .distinct()
                .map(once -> ((Shared) once).plan())
                .toList();
        if (!shared.isEmpty()) {
            Stream.concat(plans.stream(), shared.stream())
                    .map(FilterPushdown::push)
                    .forEach(this::visit);
        }
    }

    /** Conditions that hold for every row that any reader keeps. Each is on one column, so that it moves down by itself. */
    List<RexNode> of(Shared shared) {
        List<Map<Integer, List<RexNode>>> all = readers.getOrDefault(shared, List.of(Map.of()));
        return all.getFirst().keySet().stream()
                .filter(column -> all.stream().allMatch(reader -> reader.containsKey(column)))
                .map(column -> Scalars.or(all.stream()
                        .map(reader -> Scalars.and(reader.getOrDefault(column, List.of())))
                        .toList()))
                .toList();
    }

    private void visit(RelNode plan) {
        if (plan instanceof Filter filter && filter.getInput() instanceof Shared shared) {
            add(shared, RelOptUtil.conjunctions(filter.getCondition()));
        } else if (plan instanceof Shared shared) {
            add(shared, List.of());
        } else {
            plan.getInputs().forEach(this::visit);
        }
    }

    private void add(Shared shared, List<RexNode> conditions) {
        readers.computeIfAbsent(shared, _ -> new ArrayList<>())
                .add(conditions.stream()
                        .filter(condition -> RexUtil.isDeterministic(condition)
                                && !Hazards.canFail(condition)
                                && Scalars.columnsUsed(List.of(condition)).cardinality() == 1)
                        .collect(Collectors.groupingBy(condition ->
                                Scalars.columnsUsed(List.of(condition)).nth(0))));
    }
}
