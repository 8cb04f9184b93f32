package dev.pintail.planner.subquery;

import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Rows;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.WindowOperator;
import dev.pintail.planner.limit.Limit;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.util.ImmutableBitSet;

/** Puts a call's arguments into the body of a SQL function, in which the parameters are outer columns. */
public final class Parameters {
    private Parameters() {}

    /** A random draw or a subquery that this repeats still has one value, since {@link Lowering} makes one column of it. */
    public static RexNode bind(RexNode body, List<RexNode> values) {
        return body.accept(new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                return values.get(parameter.getIndex());
            }

            @Override
            public RexNode visitCall(RexCall call) {
                RexNode bound = Subquery.of(call)
                        .map(subquery -> subquery.given(values, apply(call.getOperands())))
                        .orElseGet(() -> super.visitCall(call));
                Limit.EXPRESSION_PARTS.check(bound.nodeCount());
                return bound;
            }
        });
    }

    /** The values use no column but outer ones. Unless all are plain, they are first computed as a row of their own. */
    public static RelNode bind(RelNode body, List<RexNode> values) {
        if (values.stream().allMatch(Parameters::isPlain)) {
            return replace(body, values::get);
        }
        RelNode joined = Lowering.lateral(Lowering.project(Rows.one(), values), body, JoinRelType.INNER);
        return Relations.select(
                joined,
                ImmutableBitSet.range(values.size(), Relations.width(joined)).asList());
    }

    /** Whether there is no random draw in the value, nor in its subqueries. */
    public static boolean isDeterministic(RexNode value) {
        return RexUtil.isDeterministic(value)
                && !Scalars.hasCall(
                        value,
                        call -> Subquery.of(call)
                                .filter(subquery -> !Relations.withShared(List.of(subquery.query())).stream()
                                        .allMatch(Relations::givesFixedValues))
                                .isPresent());
    }

    /** Whether the value can be computed in each place that uses it: it has no draw, subquery, aggregate or window. */
    private static boolean isPlain(RexNode value) {
        return RexUtil.isDeterministic(value)
                && !Lowering.isNeededFor(value)
                && !Scalars.hasCall(
                        value,
                        call -> call.getOperator() instanceof WindowOperator
                                || (call.getOperator() instanceof SqlFunction
                                        && FunctionOperator.of(call).isEmpty()));
    }

    static boolean isConstant(RexNode value) {
        return isPlain(value) && Scalars.columnsUsed(List.of(value)).isEmpty() && !OuterColumns.occurIn(value);
    }

    static RelNode replace(RelNode query, IntFunction<RexNode> value) {
        return Relations.mapInputs(query, input -> replace(input, value)).accept(new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                return value.apply(parameter.getIndex());
            }

            @Override
            public RexNode visitCall(RexCall call) {
                RexNode bound = super.visitCall(call);
                Limit.EXPRESSION_PARTS.check(bound.nodeCount());
                return bound;
            }
        });
    }
}
