package dev.pintail.planner.algebra;

import org.apache.calcite.rel.RelNode;

/** In the step of a {@link Recursive}, the rows of the level before. */
public final class PreviousLevel extends Leaf {
    private final int recursion;
    private final RelNode anchor;

    public PreviousLevel(int recursion, RelNode anchor) {
        super(Types.of(anchor));
        this.recursion = recursion;
        this.anchor = anchor;
    }

    /** The number of the recursion. */
    public int recursion() {
        return recursion;
    }

    /** The first level, which is the best guess at the size of the others. */
    public RelNode anchor() {
        return anchor;
    }
}
