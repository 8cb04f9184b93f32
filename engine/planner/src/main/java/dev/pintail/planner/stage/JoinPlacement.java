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
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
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
    private final SkewedJoins skewed;

    JoinPlacement(StageCutter stages, Estimator estimator, Sizing sizing) {
        this.stages = stages;
        this.estimator = estimator;
        this.sizing = sizing;
        this.skewed = new SkewedJoins(stages, sizing);
    }

    CompletableFuture<Placed> place(Join join, Placed leftRows, Placed rightRows) {
        JoinKeys keys = JoinKeys.of(join);
        JoinSide left = new JoinSide(leftRows, keys.left(), true);
        JoinSide right = new JoinSide(rightRows, keys.right(), false);
        Optional<Hinted.Strategy> leftHint = Hinted.on(join.getLeft());
        Optional<Hinted.Strategy> rightHint = Hinted.on(join.getRight());
        boolean leftAsked = leftHint.equals(BROADCAST) && left.canBroadcast(join.getJoinType());
        boolean rightAsked = rightHint.equals(BROADCAST) && right.canBroadcast(join.getJoinType());
        boolean leftFirst = leftAsked == rightAsked
                ? join.getJoinType() == JoinRelType.INNER && sizeOf(rightRows).exceeds(sizeOf(leftRows))
                : leftAsked;
        JoinSide first = leftFirst ? left : right;
        JoinSide second = leftFirst ? right : left;
        Optional<List<Integer>> firstKeys = first.rows().spread().hashedWithin(first.keys());
        Optional<List<Integer>> secondKeys = second.rows().spread().hashedWithin(second.keys());
        if ((leftRows.single() && rightRows.single()) || (firstKeys.isPresent() && firstKeys.equals(secondKeys))) {
            return partitioned(join, leftRows, rightRows);
        }
        boolean shuffleAsked = leftHint.equals(SHUFFLE) || rightHint.equals(SHUFFLE);
        boolean mustBroadcast = first.canBroadcast(join.getJoinType()) && keys.isEmpty();
        boolean asked = leftAsked || rightAsked;
        boolean mayBroadcast = mustBroadcast || asked || (first.canBroadcast(join.getJoinType()) && !shuffleAsked);
        DataSize limit = asked ? sizing.hintedBroadcastLimit() : sizing.broadcastLimit();
        Optional<RelNode> held = HeldRows.readWhole(first.rows().plan(), limit).filter(_ -> mayBroadcast);
        if (held.isPresent()) {
            return completedFuture(broadcast(join, held.get(), second));
        }
        // Moving the first side to learn its size would cost about as much as bringing the second to it.
        if (!asked
                && firstKeys.isPresent()
                && secondKeys.isEmpty()
                && !sizeOf(second.rows()).exceeds(sizeOf(first.rows()).times(2))) {
            return shuffleTo(join, first.rows(), second, firstKeys.get());
        }
        List<Integer> positions =
                secondKeys.orElse(ImmutableBitSet.range(first.keys().size()).asList());
        return stages.shuffle(first.rows(), first.hashedOn(positions)).thenCompose(shuffled -> {
            Placed withCopies = broadcast(join, shuffled.whole(), second);
            // Where the second side is partitioned already, each task needs only its own part of the first.
            if (mustBroadcast
                    || (mayBroadcast
                            && (asked || secondKeys.isEmpty())
                            && !shuffled.size().exceeds(limit))) {
                return completedFuture(withCopies);
            }
            if (secondKeys.isPresent()) {
                return leftFirst
                        ? partitioned(join, shuffled.divided(), rightRows)
                        : partitioned(join, leftRows, shuffled.divided());
            }
            if (!mayBroadcast || asked) {
                return shuffleTo(join, shuffled.divided(), second, positions);
            }
            return cheapest(join, shuffled, second, withCopies);
        });
    }

    /** Weighs copying the first side to every task, shuffling all of the second, and shuffling only what has a partner. */
    private CompletableFuture<Placed> cheapest(Join join, Shuffled first, JoinSide second, Placed withCopies) {
        int tasks = Math.max(sizing.cores(), stages.tasksFor(withCopies));
        Optional<KeySieve> sieve = KeySieve.of(join, first, second, estimator)
                .filter(keys -> !keys.size().exceeds(sizing.mostToBroadcast())
                        && sizeOf(second.rows()).exceeds(keys.cost(tasks)));
        // A sieve takes two more stages and rests on a guess, so it must beat a broadcast by far.
        DataSize shuffling = sieve.map(keys -> keys.cost(tasks).times(2))
                .orElse(sizeOf(second.rows()))
                .min(sizeOf(second.rows()));
        if (!first.size().exceeds(sizing.mostToBroadcast())
                && !Sizing.costToBuild(first.size(), Math.max(1, tasks - 1)).exceeds(shuffling)) {
            return completedFuture(withCopies);
        }
        List<Integer> positions = ImmutableBitSet.range(second.keys().size()).asList();
        return sieve.map(keys -> keys.sift(stages))
                .orElse(completedFuture(second.rows()))
                .thenCompose(rows -> shuffleTo(
                        join, first.divided(), new JoinSide(rows, second.keys(), second.isLeft()), positions));
    }

    /** Brings a side to the other, which is hashed on the keys at these positions. */
    private CompletableFuture<Placed> shuffleTo(Join join, Placed staying, JoinSide moving, List<Integer> positions) {
        return stages.shuffle(moving.rows(), moving.hashedOn(positions))
                .thenCompose(moved -> moving.isLeft()
                        ? partitioned(join, moved.divided(), staying)
                        : partitioned(join, staying, moved.divided()));
    }

    private CompletableFuture<Placed> partitioned(Join join, Placed left, Placed right) {
        if (left.single()) {
            return completedFuture(aligned(join, left, right));
        }
        return skewed.withoutRepeats(join, right)
                .thenApply(even -> skewed.split(join, left, even).orElseGet(() -> aligned(join, left, even)));
    }

    private static Placed broadcast(Join join, RelNode whole, JoinSide staying) {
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
