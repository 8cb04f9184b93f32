package dev.pintail.planner.stage;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.pintail.planner.algebra.Hinted;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Chooses between broadcasting and partitioning a join. The side that looks smaller runs first. If it really is small,
 * it is broadcast, and the other side is never shuffled.
 */
final class JoinPlacement {
    private static final Optional<Hinted.Strategy> BROADCAST = Optional.of(Hinted.Strategy.BROADCAST);
    private static final Optional<Hinted.Strategy> SHUFFLE = Optional.of(Hinted.Strategy.SHUFFLE);

    private final StageCutter stages;
    private final Estimator estimator;
    private final Sizing sizing;

    /** One input of the join. */
    private record Side(Placed rows, List<RexNode> keys, boolean isLeft) {
        /** A join never broadcasts a side whose rows it must account for, since each task would do so again. */
        boolean canBroadcast(JoinRelType type) {
            return type == JoinRelType.INNER || (!isLeft && type != JoinRelType.FULL);
        }

        Distribution hashedOn(List<Integer> positions) {
            return Distribution.by(positions.stream().map(keys::get).toList());
        }
    }

    JoinPlacement(StageCutter stages, Estimator estimator, Sizing sizing) {
        this.stages = stages;
        this.estimator = estimator;
        this.sizing = sizing;
    }

    CompletableFuture<Placed> place(Join join, Placed leftRows, Placed rightRows) {
        JoinKeys keys = JoinKeys.of(join);
        Side left = new Side(leftRows, keys.left(), true);
        Side right = new Side(rightRows, keys.right(), false);
        Optional<Hinted.Strategy> leftHint = Hinted.on(join.getLeft());
        Optional<Hinted.Strategy> rightHint = Hinted.on(join.getRight());
        boolean leftAsked = leftHint.equals(BROADCAST) && left.canBroadcast(join.getJoinType());
        boolean rightAsked = rightHint.equals(BROADCAST) && right.canBroadcast(join.getJoinType());
        boolean leftFirst = leftAsked == rightAsked
                ? join.getJoinType() == JoinRelType.INNER && sizeOf(rightRows).exceeds(sizeOf(leftRows))
                : leftAsked;
        Side first = leftFirst ? left : right;
        Side second = leftFirst ? right : left;
        Optional<List<Integer>> firstKeys = first.rows().spread().hashedWithin(first.keys());
        Optional<List<Integer>> secondKeys = second.rows().spread().hashedWithin(second.keys());
        if ((leftRows.single() && rightRows.single()) || (firstKeys.isPresent() && firstKeys.equals(secondKeys))) {
            return completedFuture(aligned(join, leftRows, rightRows));
        }
        List<Integer> positions =
                secondKeys.orElse(ImmutableBitSet.range(first.keys().size()).asList());
        DataSize limit = leftAsked || rightAsked
                ? sizing.hintedBroadcastLimit()
                : secondKeys.isPresent()
                        ? sizing.broadcastLimit()
                        : sizing.broadcastLimitInPlaceOf(sizeOf(second.rows()));
        boolean mayBroadcast = first.canBroadcast(join.getJoinType())
                && (keys.isEmpty()
                        || leftAsked
                        || rightAsked
                        || !(leftHint.equals(SHUFFLE) || rightHint.equals(SHUFFLE)));
        if (mayBroadcast && isHeldWhole(first.rows().plan(), limit)) {
            return completedFuture(broadcast(join, first.rows().plan(), second));
        }
        return stages.shuffle(first.rows(), first.hashedOn(positions)).thenCompose(shuffled -> {
            if (mayBroadcast && (keys.isEmpty() || !shuffled.size().exceeds(limit))) {
                return completedFuture(broadcast(join, shuffled.whole(), second));
            }
            CompletableFuture<Placed> other = secondKeys.isPresent()
                    ? completedFuture(second.rows())
                    : stages.shuffle(second.rows(), second.hashedOn(positions)).thenApply(Shuffled::divided);
            return other.thenApply(rows ->
                    leftFirst ? aligned(join, shuffled.divided(), rows) : aligned(join, rows, shuffled.divided()));
        });
    }

    /** Whether every task can read the rows for itself from a small finished stage, so that they need no stage of their own. */
    private static boolean isHeldWhole(RelNode plan, DataSize limit) {
        return switch (plan) {
            case StageRead read ->
                read.share() == StageRead.Share.WHOLE && !read.source().size().exceeds(limit);
            case Project project ->
                Relations.onlyColumns(project.getProjects()) && isHeldWhole(project.getInput(), limit);
            case Filter filter ->
                RexUtil.isDeterministic(filter.getCondition()) && isHeldWhole(filter.getInput(), limit);
            default -> false;
        };
    }

    private static Placed broadcast(Join join, RelNode whole, Side staying) {
        RelNode rows = staying.rows().plan();
        if (staying.isLeft()) {
            return new Placed(
                    Relations.withInputs(join, List.of(rows, whole)),
                    staying.rows().spread());
        }
        return new Placed(
                Relations.withInputs(join, List.of(whole, rows)),
                shifted(staying.rows().spread(), Relations.width(whole)));
    }

    /** Joins two sides whose matching rows are in the same tasks. */
    private static Placed aligned(Join join, Placed left, Placed right) {
        RelNode plan = Relations.withInputs(join, List.of(left.plan(), right.plan()));
        if (left.single()) {
            return new Placed(plan, left.spread());
        }
        if (join.getJoinType() == JoinRelType.FULL) {
            // Either side's keys may have been filled with nulls.
            return new Placed(plan, new Spread.Anywhere());
        }
        if (join.getJoinType() != JoinRelType.INNER) {
            return new Placed(plan, left.spread());
        }
        List<Set<RexNode>> leftKeys = ((Spread.Hashed) left.spread()).keys();
        List<Set<RexNode>> rightKeys = ((Spread.Hashed) shifted(right.spread(), Relations.width(left.plan()))).keys();
        return new Placed(
                plan,
                new Spread.Hashed(IntStream.range(0, leftKeys.size())
                        .mapToObj(i -> Stream.concat(leftKeys.get(i).stream(), rightKeys.get(i).stream())
                                .collect(Collectors.toSet()))
                        .toList()));
    }

    private static Spread shifted(Spread spread, int offset) {
        return spread instanceof Spread.Hashed hashed
                ? new Spread.Hashed(hashed.keys().stream()
                        .map(equal -> equal.stream()
                                .map(key -> RexUtil.shift(key, offset))
                                .collect(Collectors.toSet()))
                        .toList())
                : spread;
    }

    private DataSize sizeOf(Placed rows) {
        return estimator.of(rows.plan()).size();
    }
}
