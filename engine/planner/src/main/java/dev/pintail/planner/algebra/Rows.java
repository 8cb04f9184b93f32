package dev.pintail.planner.algebra;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/** At least one row of constant expressions. */
public final class Rows extends Leaf {
    private final List<List<RexNode>> rows;

    public Rows(List<List<RexNode>> rows) {
        super(rows.getFirst().stream().map(Types::of).toList());
        this.rows = rows;
    }

    /** One row with no columns. */
    public static Rows one() {
        return new Rows(List.of(List.of()));
    }

    public List<List<RexNode>> rows() {
        return rows;
    }
}
