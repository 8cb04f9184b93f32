package dev.pintail.planner.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** A relation that is computed once, however often this same node appears in the tree. */
public final class Shared extends Leaf {
    private final RelNode plan;
    private final List<RexNode> keys;

    /** The keys, if any, are those by which its readers would like it partitioned. */
    public Shared(RelNode plan, List<RexNode> keys) {
        super(Types.of(plan));
        this.plan = plan;
        this.keys = keys;
    }

    public RelNode plan() {
        return plan;
    }

    public List<RexNode> keys() {
        return keys;
    }
}
