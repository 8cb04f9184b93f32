package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.WindowOperator;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Resolves the operators of pipe syntax that no clause of a SELECT can stand for. */
final class Pipes {
    private Pipes() {}

    static Relation assign(Operator.Assign assign, Relation input, Scope scope) {
        RexNode old = input.names()
                .find(List.of(assign.column()))
                .orElseThrow(() ->
                        Suggestions.unknown(ErrorCode.UNKNOWN_COLUMN, "column", assign.column(), input.columnNames()));
        RexNode value = scope.lookingIn(input.names()).resolve(assign.value());
        if (PendingAggregate.occursIn(value)) {
            throw invalid("SET cannot call an aggregate function: use AGGREGATE");
        }
        RelNode rows = Lowering.extend(input.node(), List.of(value));
        Attribute fresh = new Attribute("", assign.column(), Scalars.column(rows, Relations.width(input.node())));
        return new Relation(
                rows,
                input.names()
                        .map(column -> !column.hidden()
                                        && column.value().equals(old)
                                        && column.name().equalsIgnoreCase(assign.column())
                                ? fresh
                                : column));
    }

    static Relation aggregate(Operator.Aggregate aggregate, Relation input, Scope scope) {
        List<Expression> outputs = new ArrayList<>();
        List<Expression> positions = new ArrayList<>();
        for (Expression key : aggregate.keys()) {
            outputs.add(key instanceof Expression.Ordinal ordinal ? column(aggregate.input(), input, ordinal) : key);
            positions.add(new Expression.Ordinal(outputs.size()));
        }
        for (Expression output : aggregate.aggregates()) {
            RexNode value = scope.lookingIn(input.names()).resolve(output);
            if (!PendingAggregate.occursIn(value) || WindowOperator.occursIn(value)) {
                throw invalid("Each column of AGGREGATE must call an aggregate function, and none over a window. "
                        + "The keys of GROUP BY are selected without being listed");
            }
            if (Scalars.hasCall(value, call -> FunctionOperator.functionOf(call).equals("grouping"))) {
                throw invalid("AGGREGATE cannot call grouping or grouping_id");
            }
            outputs.add(output);
        }
        if (outputs.isEmpty()) {
            throw invalid("AGGREGATE needs an aggregate function or a GROUP BY");
        }
        Operator.Select select = new Operator.Select(aggregate.input(), outputs, positions, null);
        return new SelectBlock(select, input, scope, List.of()).sortedBy(List.of());
    }

    private static Expression column(int node, Relation input, Expression.Ordinal ordinal) {
        List<String> names = input.columnNames();
        int index = ordinal.position() - 1;
        if (index < 0 || index >= names.size()) {
            throw invalid("Position " + ordinal.position() + " is not among the " + names.size() + " columns");
        }
        return new Expression.NodeColumn(node, index, names.get(index));
    }

    private static PintailException invalid(String message) {
        return new PintailException(ErrorCode.INVALID_QUERY, message);
    }
}
