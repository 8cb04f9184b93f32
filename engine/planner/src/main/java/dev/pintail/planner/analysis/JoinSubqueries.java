package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.planner.subquery.Subquery;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Makes each subquery in a join's condition a column of the input whose columns it uses. */
final class JoinSubqueries {
    private final int leftWidth;
    private final Numbering<RexNode> onLeft = new Numbering<>();
    private final Numbering<RexNode> onRight = new Numbering<>();

    private JoinSubqueries(int leftWidth) {
        this.leftWidth = leftWidth;
    }

    /** Makes the join with the given function, on a condition that holds no subquery. */
    static RelNode join(RelNode left, RelNode right, RexNode condition, Plain plain) {
        JoinSubqueries found = new JoinSubqueries(Relations.width(left));
        found.collect(condition);
        int leftWidth = found.leftWidth;
        int rightStart = leftWidth + found.onLeft.size();
        int rightEnd = rightStart + Relations.width(right);
        RexNode rest = condition.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return column.getIndex() < leftWidth ? column : RexUtil.shift(column, found.onLeft.size());
            }

            @Override
            public RexNode visitCall(RexCall call) {
                if (found.onLeft.contains(call)) {
                    return Scalars.column(leftWidth + found.onLeft.indexOf(call), Types.of(call));
                }
                return found.onRight.contains(call)
                        ? Scalars.column(rightEnd + found.onRight.indexOf(call), Types.of(call))
                        : super.visitCall(call);
            }
        });
        RelNode joined =
                plain.join(Lowering.extend(left, found.onLeft), Lowering.extend(right, found.ofRightAlone()), rest);
        return Relations.select(
                joined,
                ImmutableBitSet.range(leftWidth)
                        .union(ImmutableBitSet.range(rightStart, Math.min(rightEnd, Relations.width(joined))))
                        .asList());
    }

    /** Refuses what Spark does not evaluate even in an inner join. */
    static void checkCorrelation(RexNode condition, int leftWidth) {
        if (Scalars.hasCall(
                condition,
                call -> Subquery.of(call)
                        .filter(subquery -> subquery.form() != Subquery.Form.SCALAR
                                && spansBoth(subquery.outerColumns(), leftWidth))
                        .isPresent())) {
            throw onBothSides();
        }
    }

    /** As Spark does. The subquery may be in the body of a SQL function. */
    static void refuseCorrelatedValue(RexNode condition) {
        if (Scalars.hasCall(
                condition,
                call -> Subquery.of(call)
                                .filter(subquery -> subquery.form() == Subquery.Form.SCALAR)
                                .isPresent()
                        && !columnsUsed(call).isEmpty())) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY,
                    "ON cannot hold a scalar subquery that uses the columns of the join: select it before joining");
        }
    }

    /** A NOT goes along with its subquery, since it changes what IN makes of nulls. */
    private void collect(RexNode value) {
        if (!Subquery.occursIn(value)) {
            return;
        }
        if (Subquery.of(value).isEmpty() && !value.isA(SqlKind.NOT)) {
            ((RexCall) value).getOperands().forEach(this::collect);
            return;
        }
        ImmutableBitSet used = columnsUsed(value);
        if (spansBoth(used, leftWidth)) {
            throw onBothSides();
        }
        (used.length() <= leftWidth ? onLeft : onRight).positionOf(value);
    }

    private List<RexNode> ofRightAlone() {
        return new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return RexUtil.shift(column, -leftWidth);
            }

            @Override
            public RexNode visitCall(RexCall call) {
                return Subquery.of(call)
                        .map(subquery -> subquery.renumbered(column -> column - leftWidth, apply(call.getOperands())))
                        .orElseGet(() -> super.visitCall(call));
            }
        }.apply(List.copyOf(onRight));
    }

    private static ImmutableBitSet columnsUsed(RexNode value) {
        return value instanceof RexCall call
                ? call.getOperands().stream()
                        .map(JoinSubqueries::columnsUsed)
                        .reduce(
                                Subquery.of(call).map(Subquery::outerColumns).orElse(ImmutableBitSet.of()),
                                ImmutableBitSet::union)
                : Scalars.columnsUsed(List.of(value));
    }

    private static boolean spansBoth(ImmutableBitSet columns, int leftWidth) {
        return columns.length() > leftWidth && columns.nextSetBit(0) < leftWidth;
    }

    private static PintailException onBothSides() {
        return new PintailException(
                ErrorCode.UNSUPPORTED,
                "Pintail does not support a subquery in ON that uses columns of both sides of the join");
    }

    /** Joins two inputs on a condition. */
    @FunctionalInterface
    interface Plain {
        RelNode join(RelNode left, RelNode right, RexNode condition);
    }
}
