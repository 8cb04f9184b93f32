package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Subqueries;
import dev.pintail.planner.subquery.Subquery;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Splits expressions that hold aggregate functions into an aggregate, and expressions on its result. */
final class Grouping extends RexShuttle {
    private final Relation input;
    private final List<RexNode> keys;
    private final List<RexNode> columns;
    private final List<AggregateCall> calls = new ArrayList<>();

    Grouping(Relation input, List<RexNode> keys) {
        this.input = input;
        this.keys = keys.stream().distinct().toList();
        this.columns = new ArrayList<>(this.keys);
        keys.forEach(key -> Functions.checkComparable(Types.of(key)));
    }

    /** The aggregate that the expressions visited so far read. */
    RelNode aggregate() {
        return Relations.aggregate(Subqueries.project(input.node(), columns), keys.size(), calls);
    }

    @Override
    public RexNode visitInputRef(RexInputRef column) {
        return Scalars.column(keyPosition(column.getIndex()), Types.of(column));
    }

    @Override
    public RexNode visitCall(RexCall call) {
        if (keys.contains(call)) {
            return Scalars.column(keys.indexOf(call), Types.of(call));
        }
        if (call.getOperator() instanceof PendingAccumulator pending) {
            AggregateCall bound = pending.on(call.getOperands().stream()
                    .map(operand -> positionIn(columns, operand))
                    .toList());
            return Scalars.column(keys.size() + positionIn(calls, bound), Types.of(call));
        }
        return Subquery.of(call)
                .map(subquery -> subquery.renumbered(this::keyPosition, apply(call.getOperands())))
                .orElseGet(() -> super.visitCall(call));
    }

    private int keyPosition(int inputColumn) {
        RexNode column = Scalars.column(input.node(), inputColumn);
        if (!keys.contains(column)) {
            String name = input.names().attributes().stream()
                    .filter(attribute -> attribute.value().equals(column))
                    .map(Attribute::name)
                    .findFirst()
                    .orElseThrow();
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "The column " + name + " must be in GROUP BY or inside an aggregate function");
        }
        return keys.indexOf(column);
    }

    /** Adds the item unless it is there. */
    static <T> int positionIn(List<T> list, T item) {
        if (!list.contains(item)) {
            list.add(item);
        }
        return list.indexOf(item);
    }
}
