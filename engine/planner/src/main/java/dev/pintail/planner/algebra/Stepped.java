package dev.pintail.planner.algebra;

import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** What users' code writes, given each partition of the input. */
public final class Stepped extends SingleRel {
    private final Code code;

    public Stepped(RelNode input, Code code, List<DataType> types) {
        super(Relations.CLUSTER, Relations.TRAITS, input);
        this.code = code;
        this.rowType = Types.row(types);
    }

    public Code code() {
        return code;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Stepped(inputs.getFirst(), code, Types.of(this));
    }
}
