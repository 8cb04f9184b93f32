package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.estimate.Estimator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Lets the small side of a join filter the large side where it cannot do so by being built on: when the join must keep
 * the small side's rows, or the large side is first aggregated. The small side is computed once, and its keys are
 * semi-joined to the large side as near to the scan as they can go.
 */
final class KeyFilters {
    /** How many times more rows the filtered relation must have than there are keys. */
    private static final double MIN_SIZE_RATIO = 8;

    /** The greatest share of the key's domain that is worth filtering by. */
    private static final double MAX_KEPT = 0.3;

    /** Below this, the extra stage costs more than the filter saves. */
    private static final double MIN_ROWS = 100_000;

    private final Estimator estimator;

    private KeyFilters(Estimator estimator) {
        this.estimator = estimator;
    }

    static RelNode add(RelNode plan, Estimator estimator) {
        return new KeyFilters(estimator).visit(plan);
    }

    private RelNode visit(RelNode plan) {
        RelNode visited = Relations.mapInputs(plan, this::visit);
        return visited instanceof Join join && join.getJoinType() != JoinRelType.FULL ? reduce(join) : visited;
    }

    private RelNode reduce(Join join) {
        JoinKeys keys = JoinKeys.of(join);
        boolean inner = join.getJoinType() == JoinRelType.INNER;
        // An inner join has its smaller side on the right.
        RelNode small = inner ? join.getRight() : join.getLeft();
        RelNode large = inner ? join.getLeft() : join.getRight();
        List<RexNode> smallKeys = inner ? keys.right() : keys.left();
        List<RexNode> largeKeys = inner ? keys.left() : keys.right();
        if (keys.isEmpty() || !keys.nullSafe().isEmpty() || !Relations.onlyColumns(largeKeys)) {
            return join;
        }
        List<RelNode> path = new ArrayList<>();
        List<RexNode> targetKeys = descend(large, largeKeys, path);
        RelNode target = path.getLast();
        boolean aggregated = path.subList(0, path.size() - 1).stream().anyMatch(Aggregate.class::isInstance);
        // A left join can build on its small side.
        if (join.getJoinType().projectsRight() && !aggregated) {
            return join;
        }
        Shared once = new Shared(small, smallKeys);
        RelNode filtered = semiJoin(target, targetKeys, Relations.project(once, smallKeys));
        double rows = estimator.of(target).rows();
        if (rows < Math.max(MIN_ROWS, estimator.of(small).rows() * MIN_SIZE_RATIO)
                || estimator.of(filtered).rows() > rows * MAX_KEPT) {
            return join;
        }
        RelNode reduced = replace(path, filtered);
        return Relations.withInputs(join, inner ? List.of(reduced, once) : List.of(once, reduced));
    }

    /** Follows the keys down, records the way, and returns them as they are at its end. */
    private static List<RexNode> descend(RelNode plan, List<RexNode> keys, List<RelNode> path) {
        path.add(plan);
        ImmutableBitSet columns = Scalars.columnsUsed(keys);
        if (plan instanceof Project project && Relations.onlyColumns(RelOptUtil.pushPastProject(keys, project))) {
            return descend(project.getInput(), RelOptUtil.pushPastProject(keys, project), path);
        }
        if (plan instanceof Aggregate aggregate && aggregate.getGroupSet().contains(columns)) {
            return descend(aggregate.getInput(), keys, path);
        }
        if (plan instanceof Join join
                && join.getJoinType() == JoinRelType.INNER
                && columns.length() <= Relations.width(join.getLeft())) {
            return descend(join.getLeft(), keys, path);
        }
        return keys;
    }

    private static RelNode semiJoin(RelNode rows, List<RexNode> keys, RelNode wanted) {
        List<RexNode> conditions = IntStream.range(0, keys.size())
                .mapToObj(i -> new Equality(
                                keys.get(i), RexUtil.shift(Scalars.column(wanted, i), Relations.width(rows)), false)
                        .toCondition())
                .toList();
        return Relations.join(rows, wanted, JoinRelType.SEMI, conditions);
    }

    /** The path's first node, with its last replaced. Each step of a path is to the first input. */
    private static RelNode replace(List<RelNode> path, RelNode replacement) {
        if (path.size() == 1) {
            return replacement;
        }
        List<RelNode> inputs = new ArrayList<>(path.getFirst().getInputs());
        inputs.set(0, replace(path.subList(1, path.size()), replacement));
        return Relations.withInputs(path.getFirst(), inputs);
    }
}
