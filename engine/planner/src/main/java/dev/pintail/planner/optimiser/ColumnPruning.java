package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Arranged;
import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.algebra.TableRead;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Drops each column as soon as nothing above needs it. */
final class ColumnPruning {
    private final IdentityHashMap<Shared, ImmutableBitSet> neededOfShared = new IdentityHashMap<>();

    private ColumnPruning() {}

    static RelNode prune(RelNode plan) {
        return new ColumnPruning().whole(plan);
    }

    /** The columns of each shared plan that any of its readers needs. */
    static IdentityHashMap<Shared, ImmutableBitSet> neededOfShared(List<RelNode> plans) {
        ColumnPruning pruning = new ColumnPruning();
        plans.forEach(pruning::whole);
        // A shared plan is made before any that reads it, so the newest has had all of its readers.
        Relations.withShared(plans).stream()
                .filter(Shared.class::isInstance)
                .map(Shared.class::cast)
                .distinct()
                .sorted(Comparator.comparingInt(Shared::getId).reversed())
                .forEach(shared ->
                        pruning.keep(shared.plan(), pruning.neededOfShared.getOrDefault(shared, ImmutableBitSet.of())));
        return pruning.neededOfShared;
    }

    private RelNode whole(RelNode plan) {
        return keep(plan, ImmutableBitSet.range(Relations.width(plan)));
    }

    /** A relation of exactly the needed columns, in their order. */
    private RelNode keep(RelNode plan, ImmutableBitSet needed) {
        return Origins.carry(plan, rebuilt(plan, needed));
    }

    private RelNode rebuilt(RelNode plan, ImmutableBitSet needed) {
        return switch (plan) {
            case TableRead read -> new TableRead(read.name(), read.table(), pick(read.columns(), needed));
            case Project project -> {
                List<RexNode> outputs = pick(project.getProjects(), needed);
                ImmutableBitSet used = Scalars.columnsUsed(outputs);
                yield Relations.project(keep(project.getInput(), used), Scalars.renumber(outputs, used::indexOf));
            }
            case Filter filter -> {
                List<RexNode> condition = List.of(filter.getCondition());
                ImmutableBitSet used = needed.union(Scalars.columnsUsed(condition));
                yield narrow(
                        Relations.filter(keep(filter.getInput(), used), Scalars.renumber(condition, used::indexOf)),
                        used,
                        needed);
            }
            case Shared shared -> {
                neededOfShared.merge(shared, needed, ImmutableBitSet::union);
                yield Relations.select(shared, needed.asList());
            }
            case Ordered ordered -> ordered(ordered, needed);
            case Extended extended -> extended(extended, needed);
            case Arranged arranged -> {
                ImmutableBitSet used =
                        needed.union(ImmutableBitSet.of(arranged.arrangement().columns()));
                yield narrow(
                        new Arranged(
                                keep(arranged.getInput(), used),
                                arranged.arrangement().renumbered(used::indexOf)),
                        used,
                        needed);
            }
            case Join join -> join(join, needed);
            case Aggregate aggregate -> aggregate(aggregate, needed);
            case Union _, Hinted _ -> Relations.mapInputs(plan, input -> keep(input, needed));
            default -> Relations.select(Relations.mapInputs(plan, this::whole), needed.asList());
        };
    }

    private RelNode ordered(Ordered ordered, ImmutableBitSet needed) {
        ImmutableBitSet used = needed.union(ImmutableBitSet.of(
                ordered.keys().stream().map(Ordered.Key::column).toList()));
        List<Ordered.Key> keys = ordered.keys().stream()
                .map(key -> key.renumbered(used::indexOf))
                .toList();
        return narrow(
                new Ordered(keep(ordered.getInput(), used), keys, ordered.offset(), ordered.count()), used, needed);
    }

    private RelNode extended(Extended extended, ImmutableBitSet needed) {
        int width = Relations.width(extended.getInput());
        ImmutableBitSet carried = needed.intersect(ImmutableBitSet.range(width));
        // A generator decides how many rows there are, whether or not its values are needed.
        ImmutableBitSet added = extended.kind() == Extended.Kind.GENERATOR
                ? ImmutableBitSet.range(width, Relations.width(extended))
                : needed.except(carried);
        List<RexNode> calls = pick(extended.calls(), added.shift(-width));
        ImmutableBitSet used = carried.union(Scalars.columnsUsed(calls));
        RelNode input = keep(extended.getInput(), used);
        return narrow(
                calls.isEmpty() ? input : new Extended(input, extended.kind(), Scalars.renumber(calls, used::indexOf)),
                used.union(added),
                needed);
    }

    private RelNode join(Join join, ImmutableBitSet needed) {
        List<RexNode> condition = List.of(join.getCondition());
        ImmutableBitSet used = needed.union(Scalars.columnsUsed(condition));
        int leftWidth = Relations.width(join.getLeft());
        ImmutableBitSet left = used.intersect(ImmutableBitSet.range(leftWidth));
        RelNode pruned = Relations.join(
                keep(join.getLeft(), left),
                keep(join.getRight(), used.except(left).shift(-leftWidth)),
                join.getJoinType(),
                Scalars.renumber(condition, used::indexOf));
        return narrow(pruned, used, needed);
    }

    private RelNode aggregate(Aggregate aggregate, ImmutableBitSet needed) {
        ImmutableBitSet keys = aggregate.getGroupSet();
        List<AggregateCall> calls =
                pick(aggregate.getAggCallList(), needed.except(keys).shift(-keys.cardinality()));
        ImmutableBitSet used = keys.union(ImmutableBitSet.of(RelOptUtil.getAllFields2(keys, calls)));
        RelNode pruned = Relations.aggregate(
                keep(aggregate.getInput(), used),
                keys.cardinality(),
                calls.stream()
                        .map(call -> Relations.renumber(call, used::indexOf))
                        .toList());
        return narrow(pruned, needed.union(keys), needed);
    }

    private static RelNode narrow(RelNode plan, ImmutableBitSet present, ImmutableBitSet needed) {
        return Relations.select(
                plan, needed.asList().stream().map(present::indexOf).toList());
    }

    private static <T> List<T> pick(List<T> all, ImmutableBitSet positions) {
        return positions.asList().stream().map(all::get).toList();
    }
}
