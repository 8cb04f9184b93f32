package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Recursive;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.planner.limit.Limit;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Primitive;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexNode;

/**
 * Runs a recursion. Each level is planned on the real size of the one before it, and reads only that one, so a level's cost does
 * not depend on how many there have been. All are held until the query reads them.
 */
final class Levels {
    private final Recursive recursion;
    private final Function<RelNode, CompletableFuture<Placed>> placement;
    private final StageCutter stages;
    private final Estimator estimator;
    private final Sizing sizing;
    private final List<Shuffled> levels = new ArrayList<>();
    private long rows;

    Levels(
            Recursive recursion,
            Function<RelNode, CompletableFuture<Placed>> placement,
            StageCutter stages,
            Estimator estimator,
            Sizing sizing) {
        this.estimator = estimator;
        this.recursion = recursion;
        this.placement = placement;
        this.stages = stages;
        this.sizing = sizing;
    }

    /** The rows of all levels, in order. */
    CompletableFuture<Placed> place() {
        return run(recursion.anchor());
    }

    private CompletableFuture<Placed> run(RelNode level) {
        return placement
                .apply(level)
                .thenCompose(placed -> stages.shuffle(capped(placed), new Distribution.AsTheyAre()))
                .thenCompose(this::after);
    }

    /** No task need give more rows than end the recursion. A limit makes a stage unrepeatable, so it is added only if it may help. */
    private Placed capped(Placed level) {
        long enough = recursion.extent().wanted().orElse(recursion.extent().rowLimit()) - rows;
        return enough > 0 && estimator.of(level.plan()).rows() > enough
                ? new Placed(new Ordered(level.plan(), List.of(), 0, enough), level.spread())
                : level;
    }

    private CompletableFuture<Placed> after(Shuffled level) {
        levels.add(level);
        rows += level.rows();
        // An estimate never comes to no rows, so EXPLAIN shows one step.
        if (level.rows() == 0 || (stages.isImagined() && levels.size() > 1)) {
            return CompletableFuture.completedFuture(all());
        }
        checkLimits();
        return rows >= recursion.extent().wanted().orElse(Long.MAX_VALUE)
                ? CompletableFuture.completedFuture(all())
                : spreadOut(level)
                        .thenCompose(previous -> run(reading(previous, recursion.step(), new IdentityHashMap<>())));
    }

    private void checkLimits() {
        Recursive.Extent extent = recursion.extent();
        Limit.STAGES.check(levels.size());
        if (levels.size() > extent.levelLimit()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A recursive query still had rows after " + extent.levelLimit()
                            + " levels. If it does end, allow more with WITH RECURSIVE name MAX RECURSION LEVEL n AS");
        }
        if (extent.wanted().isEmpty() && rows >= extent.rowLimit() && !stages.isImagined()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A recursive query reached " + extent.rowLimit()
                            + " rows. If it does end, read it with a larger LIMIT or with LIMIT ALL");
        }
    }

    /** A small level is left to one task. One that has grown large in a few tasks is shared among all. */
    private CompletableFuture<Placed> spreadOut(Shuffled level) {
        if (!level.size().exceeds(sizing.smallLevel())) {
            return CompletableFuture.completedFuture(new Placed(level.whole(), new Spread.Single()));
        }
        Placed held = new Placed(new StageRead(level, StageRead.Share.PART), new Spread.Anywhere());
        return level.partitions().size() >= sizing.cores()
                ? CompletableFuture.completedFuture(held)
                : stages.shuffle(held, Distribution.by(Scalars.columns(held.plan())))
                        .thenApply(Shuffled::divided);
    }

    /** The plan on these rows. Shared parts that do not read them stay the same, and so run once for all levels. */
    private RelNode reading(Placed previous, RelNode plan, IdentityHashMap<Shared, Shared> copies) {
        if (!(plan instanceof Shared shared)) {
            return recursion.isReadBy(plan)
                    ? new Settled(previous)
                    : Relations.mapInputs(plan, input -> reading(previous, input, copies));
        }
        Shared copy = copies.get(shared);
        if (copy == null) {
            RelNode changed = reading(previous, shared.plan(), copies);
            copy = changed.equals(shared.plan()) ? shared : new Shared(changed, shared.keys());
            copies.put(shared, copy);
        }
        return copy;
    }

    private Placed all() {
        boolean small = !levels.stream()
                .map(Shuffled::size)
                .reduce(DataSize.ZERO, DataSize::plus)
                .exceeds(sizing.smallLevel());
        List<RelNode> reads = new ArrayList<>();
        int partitions = 0;
        for (Shuffled level : levels) {
            RelNode read = small ? level.whole() : new StageRead(level, StageRead.Share.PART, partitions);
            reads.add(level.rows() == 0 ? stillEmpty(read) : read);
            partitions += level.partitions().size();
        }
        return new Placed(
                reads.size() == 1 ? reads.getFirst() : LogicalUnion.create(reads, true),
                small ? new Spread.Single() : new Spread.Anywhere());
    }

    /** If lost output is made again with other rows, the level that ended the recursion may no longer be its last. */
    private RelNode stillEmpty(RelNode last) {
        if (Relations.repeatable(recursion)) {
            return last;
        }
        String raise = KernelSql.raise(
                ErrorCode.INPUT_CHANGED,
                KernelSql.string(
                        "A recursive query gave other rows when its lost output was computed again. Run it again"));
        RexNode column = Scalars.column(last, 0);
        return Relations.filter(
                last,
                List.of(Scalars.template(
                        "raise",
                        "CASE WHEN hash($0) >= 0 THEN " + raise + " END",
                        List.of(column),
                        Primitive.BOOLEAN)));
    }
}
