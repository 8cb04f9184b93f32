package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Extended;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.planner.subquery.OuterColumns;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;

/** Resolves what is computed anew for each row of an input: lateral subqueries and lateral views. */
final class Laterals {
    private Laterals() {}

    static Relation view(Operator.LateralView view, Relation input, Scope scope) {
        String function = view.generator().function();
        if (!Generators.isGenerator(function)) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Pintail does not support " + function + " as a source of rows");
        }
        List<RexNode> arguments = view.generator().arguments().stream()
                .map(argument -> scope.perRow(function, argument))
                .toList();
        Relation generated = Generators.generate(function, input.node(), arguments, view.columns());
        return new Relation(
                generated.node(),
                input.names().plus(generated.names().map(column -> column.as(view.name(), column.name()))));
    }

    /** The right side has been resolved with the left's columns as its outer ones. */
    static Relation join(Operator.LateralJoin join, Relation left, Relation right, Function<Names, Scope> scopes) {
        if (join.type() != Operator.JoinType.INNER && join.type() != Operator.JoinType.LEFT) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "A lateral join must be an inner, cross or left join");
        }
        boolean draws = !Relations.deterministic(right.node())
                || Relations.tree(right.node()).stream()
                        .anyMatch(node -> node instanceof Extended drawn && drawn.kind() == Extended.Kind.POSITION);
        if (draws && !Relations.hasOneRow(left.node())) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, "Pintail does not support rand or a Java function in a lateral subquery");
        }
        int offset = Relations.width(left.node());
        Names both =
                left.names().plus(right.names().map(column -> column.withValue(RexUtil.shift(column.value(), offset))));
        RelNode rows = right.node();
        if (join.condition() != null) {
            RexNode condition = Functions.condition("on", scopes.apply(both).perRow("ON", join.condition()));
            rows = Relations.filter(rows, List.of(seenFromRight(condition, offset)));
        }
        return new Relation(
                Lowering.lateral(
                        left.node(), rows, JoinRelType.valueOf(join.type().name())),
                both);
    }

    /** An expression on a joined row, with the left side's columns as outer ones. */
    static RexNode seenFromRight(RexNode condition, int offset) {
        if (Lowering.isNeededFor(condition)
                || !OuterColumns.usedBy(List.of(condition)).isEmpty()) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    "Pintail does not support a subquery, an outer column or a Java function in the condition of a lateral join");
        }
        return condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < offset
                        ? Scalars.outerColumn(column.getIndex(), Types.of(column))
                        : RexUtil.shift(column, -offset);
            }
        });
    }
}
