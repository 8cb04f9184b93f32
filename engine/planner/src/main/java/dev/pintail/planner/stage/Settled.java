package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Leaf;
import dev.pintail.planner.algebra.Types;

/** A leaf that stands for a part of a fragment that has been placed already. */
final class Settled extends Leaf {
    private final Placed placed;

    Settled(Placed placed) {
        super(Types.of(placed.plan()));
        this.placed = placed;
    }

    Placed placed() {
        return placed;
    }
}
