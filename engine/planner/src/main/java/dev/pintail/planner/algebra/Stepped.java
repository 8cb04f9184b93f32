package dev.pintail.planner.algebra;

import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.type.DataType;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** What users' code writes, given each partition of the input. */
public final class Stepped extends SingleRel implements Located {
    private final Code code;
    private final List<Origin> origins;

    public Stepped(RelNode input, Code code, List<DataType> types) {
        this(input, code, types, List.of());
    }

    private Stepped(RelNode input, Code code, List<DataType> types, List<Origin> origins) {
        super(Relations.CLUSTER, Relations.TRAITS, input);
        this.code = code;
        this.origins = origins;
        this.rowType = Types.row(types);
    }

    public Code code() {
        return code;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Stepped(inputs.getFirst(), code, Types.of(this), origins);
    }

    @Override
    public List<Origin> origins() {
        return origins;
    }

    @Override
    public RelNode at(List<Origin> origins) {
        return new Stepped(input, code, Types.of(this), origins);
    }
}
