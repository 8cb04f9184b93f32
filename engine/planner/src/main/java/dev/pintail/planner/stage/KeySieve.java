package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.algebra.JoinKeys;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Drops the rows of a join's second side that have no partner, before they are shuffled. The first side has finished, and is too
 * large to send to every task, but its keys alone may not be.
 */
final class KeySieve {

    private final Shuffled first;
    private final JoinSide second;
    private final Set<Integer> nullSafe;
    private final Estimator estimator;
    private final RelNode keys;

    private KeySieve(JoinKeys joinKeys, Shuffled first, JoinSide second, Estimator estimator) {
        this.first = first;
        this.second = second;
        this.nullSafe = joinKeys.nullSafe();
        this.estimator = estimator;
        this.keys = Relations.project(first.divided().plan(), second.isLeft() ? joinKeys.right() : joinKeys.left());
    }

    /** None if the join keeps unmatched rows, or if no footer tells how many keys there can be. */
    static Optional<KeySieve> of(Join join, Shuffled first, JoinSide second, Estimator estimator) {
        boolean dropsUnmatched = join.getJoinType() == JoinRelType.INNER || join.getJoinType() == JoinRelType.SEMI;
        Estimate rows = estimator.of(second.rows().plan());
        return dropsUnmatched
                        && second.keys().stream()
                                .allMatch(key -> rows.of(key).range().isPresent())
                ? Optional.of(new KeySieve(JoinKeys.of(join), first, second, estimator))
                : Optional.empty();
    }

    /** What each task would hold. */
    DataSize size() {
        // A measured estimate spreads the real size over all columns, which tells little of a narrow one.
        return new DataSize(first.rows() * Long.BYTES * second.keys().size());
    }

    /** Of sifting in so many tasks and shuffling what is left, as the bytes that could be shuffled in that time. */
    DataSize cost(int tasks) {
        return first.size()
                .plus(Sizing.costToBuild(size(), tasks))
                .plus(estimator.of(matching(keys)).size());
    }

    /** The second side's rows that have a partner. */
    CompletableFuture<Placed> sift(StageCutter stages) {
        return stages.shuffle(new Placed(keys, new Spread.Anywhere()), new Distribution.Together())
                .thenApply(
                        held -> new Placed(matching(held.whole()), second.rows().spread()));
    }

    private RelNode matching(RelNode wanted) {
        RelNode rows = second.rows().plan();
        List<RexNode> conditions = IntStream.range(0, second.keys().size())
                .mapToObj(i -> new Equality(
                                second.keys().get(i),
                                RexUtil.shift(Scalars.column(wanted, i), Relations.width(rows)),
                                nullSafe.contains(i))
                        .toCondition())
                .toList();
        return Relations.join(rows, wanted, JoinRelType.SEMI, conditions);
    }
}
