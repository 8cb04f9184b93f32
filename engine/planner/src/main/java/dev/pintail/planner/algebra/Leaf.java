package dev.pintail.planner.algebra;

import dev.pintail.protocol.type.DataType;
import java.util.List;
import org.apache.calcite.rel.AbstractRelNode;

/** A relation that has no input as far as a pass over the tree can see. */
public abstract class Leaf extends AbstractRelNode {
    protected Leaf(List<DataType> types) {
        super(Relations.CLUSTER, Relations.TRAITS);
        this.rowType = Types.row(types);
    }
}
