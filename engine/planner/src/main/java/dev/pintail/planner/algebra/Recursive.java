package dev.pintail.planner.algebra;

import java.util.List;
import java.util.OptionalLong;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;

/**
 * The rows of an anchor, and then of one level after another until a level is empty. A level is what the step makes of the
 * level before it, which it reads through a {@link PreviousLevel}.
 */
public final class Recursive extends BiRel {
    private final int number;
    private final Extent extent;

    /**
     * How far a recursion may go.
     *
     * @param levelLimit the most levels that may have rows
     * @param rowLimit the number of rows that must not be reached, unless a number is wanted
     * @param wanted how many rows the query's LIMIT asks for. No level is computed once there are as many
     */
    public record Extent(long levelLimit, long rowLimit, OptionalLong wanted) {}

    public Recursive(int number, RelNode anchor, RelNode step, Extent extent) {
        super(Relations.CLUSTER, Relations.TRAITS, anchor, step);
        this.number = number;
        this.extent = extent;
        this.rowType = anchor.getRowType();
    }

    public RelNode anchor() {
        return left;
    }

    public RelNode step() {
        return right;
    }

    public Extent extent() {
        return extent;
    }

    /** Whether the operator is this recursion's reference to itself. */
    public boolean isReadBy(RelNode operator) {
        return operator instanceof PreviousLevel previous && previous.recursion() == number;
    }

    /** The same, for a reader that takes no more than so many rows. */
    public Recursive wanting(long rows) {
        long least = Math.min(rows, extent.wanted().orElse(rows));
        return new Recursive(
                number, left, right, new Extent(extent.levelLimit(), extent.rowLimit(), OptionalLong.of(least)));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Recursive(number, inputs.getFirst(), inputs.getLast(), extent);
    }
}
