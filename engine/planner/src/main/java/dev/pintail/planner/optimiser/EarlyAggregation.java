package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.planner.estimate.JoinSize;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Union;

/**
 * Groups rows before the join, the copying for grouping sets or the comparison of sets that would otherwise handle each of
 * them, wherever that leaves few. So a table of facts is summed by its narrow keys before it meets a dimension's strings.
 */
final class EarlyAggregation {
    // Roughly in nanoseconds.
    private static final double ROW_COST = 10;
    private static final double KEY_BYTE_COST = 2;
    private static final double CALL_COST = 5;
    private static final double CHOICE_COST = 10;
    private static final double PROBE_COST = 10;
    private static final double SHUFFLE_COST = 100;
    private static final double GROUP_COST = 150;
    private static final double STAGE_COST = 10_000_000;

    /** About the most that is broadcast. */
    private static final DataSize BROADCAST = DataSize.ofMebibytes(32);

    /** The greatest share of the cost that may remain, which leaves room for wrong estimates. */
    private static final double MAX_COST_LEFT = 0.75;

    private static final double MIN_ROWS_PER_GROUP = 2.5;
    private static final double MIN_ROWS_PER_DISTINCT = 5;

    /** A join that keeps less than this share of the rows is better done first. */
    private static final double MIN_JOINED = 0.5;

    /** Below this, the extra stage costs more than it saves. */
    static final double MIN_ROWS = 200_000;

    private final Estimator estimator;

    private EarlyAggregation(Estimator estimator) {
        this.estimator = estimator;
    }

    /** Takes a plan whose joins are in order, and whose columns have been pruned. */
    static RelNode add(RelNode plan, Estimator estimator) {
        return new EarlyAggregation(estimator).visit(plan);
    }

    private RelNode visit(RelNode plan) {
        RelNode changed = switch (plan) {
            case Aggregate aggregate -> aggregate(aggregate);
            case SetOp set
            when !set.all && !(set instanceof Union) ->
                Relations.mapInputs(
                        set, input -> distinct(input, estimator.of(input).groups(Scalars.columns(input))));
            case Join join when !join.getJoinType().projectsRight() -> filteringJoin(join);
            default -> plan;
        };
        return Relations.mapInputs(changed, this::visit);
    }

    private RelNode aggregate(Aggregate aggregate) {
        if (estimator.of(aggregate.getInput()).rows() < MIN_ROWS) {
            return aggregate;
        }
        Optional<RelNode> levels = Rollup.of(aggregate)
                .filter(rollup -> estimator.of(rollup.finest()).rows() >= MIN_ROWS)
                .map(rollup -> rollup.from(new Shared(KeyFilters.add(visit(rollup.finest()), estimator), List.of())));
        return levels.or(() -> SplitAggregate.of(aggregate).stream()
                        .filter(split -> pays(aggregate, split))
                        .findFirst()
                        .map(SplitAggregate::plan))
                .map(plan -> Origins.carry(aggregate, plan))
                .orElse(aggregate);
    }

    /** A semi or anti join asks only whether a key is there. */
    private RelNode filteringJoin(Join join) {
        JoinKeys keys = JoinKeys.of(join);
        if (!keys.rest().isEmpty() || !keys.right().equals(Scalars.columns(join.getRight())) || keys.isEmpty()) {
            return join;
        }
        double groups = Math.max(estimator.of(join.getRight()).groups(keys.right()), widestKey(join));
        return Relations.withInputs(join, List.of(join.getLeft(), distinct(join.getRight(), groups)));
    }

    private RelNode distinct(RelNode input, double groups) {
        return estimator.of(input).rows() >= Math.max(MIN_ROWS, groups * MIN_ROWS_PER_DISTINCT)
                        && Types.of(input).stream().allMatch(SplitAggregate::isKeptByGrouping)
                ? Relations.distinct(input)
                : input;
    }

    private boolean pays(Aggregate aggregate, SplitAggregate split) {
        double rows = estimator.of(split.lower().getInput()).rows();
        double joined = estimator.of(split.between()).rows();
        double groups = estimator.of(split.lower()).rows();
        double probe = 0;
        if (split.between() instanceof Join join) {
            groups = Math.max(groups, widestKey(join));
            probe = isLarge(join.getRight()) && (join.getJoinType() != JoinRelType.INNER || isLarge(join.getLeft()))
                    ? SHUFFLE_COST
                    : PROBE_COST;
        }
        double onward = rows * probe + joined * (rowCost(aggregate) + split.choices() * CHOICE_COST);
        double early = STAGE_COST + rows * rowCost(split.lower()) + groups * GROUP_COST + onward * groups / rows;
        return rows >= groups * MIN_ROWS_PER_GROUP && joined >= rows * MIN_JOINED && early <= onward * MAX_COST_LEFT;
    }

    private boolean isLarge(RelNode side) {
        return estimator.of(side).size().exceeds(BROADCAST);
    }

    /** Footers undercount a foreign key whose values come in runs, but the table that it refers to tells how many it can have. */
    private double widestKey(Join join) {
        JoinKeys keys = JoinKeys.of(join);
        return IntStream.range(0, keys.left().size())
                .mapToDouble(i -> JoinSize.sharedValues(
                        estimator.of(join.getLeft()).of(keys.left().get(i)),
                        estimator.of(join.getRight()).of(keys.right().get(i))))
                .max()
                .orElse(1);
    }

    private double rowCost(Aggregate aggregate) {
        double keyBytes = estimator.of(aggregate).columns().stream()
                .limit(aggregate.getGroupCount())
                .mapToDouble(Estimate.Column::width)
                .sum();
        return ROW_COST + keyBytes * KEY_BYTE_COST + aggregate.getAggCallList().size() * CALL_COST;
    }
}
