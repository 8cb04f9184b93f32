package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Relations;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** A part of a fragment: operators over tables and finished stages, and how its rows are spread. */
record Placed(RelNode plan, Spread spread) {
    boolean single() {
        return spread instanceof Spread.Single;
    }

    /** With one more operator on top, which leaves columns and rows where they are. */
    Placed under(RelNode operator) {
        return new Placed(Relations.withInputs(operator, List.of(plan)), spread);
    }
}
