package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Shared;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;

/** Estimates what each task of a stage holds at once. Rows that only pass through cost next to nothing. */
record HeldMemory(Estimator estimator, int tasks) {
    /** Hash tables and sort keys take about as much again as the rows. */
    private static final double OVERHEAD = 2;

    DataSize of(RelNode fragment) {
        return new DataSize((long) (OVERHEAD
                * Relations.withShared(List.of(fragment)).stream()
                        .mapToDouble(this::bytes)
                        .sum()));
    }

    private double bytes(RelNode operator) {
        return switch (operator) {
            case Join join -> atMostTheRowsOf(join.getRight(), join.getRight());
            case Aggregate aggregate -> atMostTheRowsOf(aggregate, aggregate.getInput());
            case Ordered sort when !sort.keys().isEmpty() -> atMostTheRowsOf(sort, sort.getInput());
            case Extended window when window.kind() == Extended.Kind.WINDOW -> atMostTheRowsOf(window, window);
            case Shared shared -> atMostTheRowsOf(shared, shared);
            default -> 0;
        };
    }

    /** The size of what is held, given that a task has no more of it than it has rows of the source. */
    private double atMostTheRowsOf(RelNode held, RelNode source) {
        boolean broadcast = Relations.tree(source).stream()
                .filter(Leaf.class::isInstance)
                .allMatch(leaf -> leaf instanceof StageRead read && read.share() == StageRead.Share.WHOLE);
        double rows = estimator.of(source).rows() / (broadcast ? 1 : tasks);
        Estimate all = estimator.of(held);
        return (double) all.withRows(Math.min(all.rows(), rows)).size().bytes();
    }
}
