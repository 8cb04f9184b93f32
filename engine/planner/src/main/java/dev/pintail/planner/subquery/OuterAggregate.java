package dev.pintail.planner.subquery;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexVisitorImpl;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/**
 * In a subquery, an aggregate of the enclosing query's rows. The operands are the outer columns that it uses. When that query
 * groups, a column of its groups takes this call's place.
 */
public final class OuterAggregate extends SqlFunction {
    private final RexNode aggregate;

    private OuterAggregate(RexNode aggregate) {
        super("outer " + aggregate, SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.SYSTEM);
        this.aggregate = aggregate;
    }

    /** Takes an aggregate that uses only outer columns. */
    public static RexNode call(RexNode aggregate) {
        RexNode outside = OuterColumns.bind(List.of(aggregate), column -> column, column -> column)
                .getFirst();
        List<RexNode> operands = new ArrayList<>();
        aggregate.accept(new RexVisitorImpl<Boolean>(true) {
            @Override
            public Boolean visitDynamicParam(RexDynamicParam column) {
                return operands.add(column);
            }
        });
        return Scalars.call(new OuterAggregate(outside), Types.of(aggregate), operands);
    }

    public static boolean occursIn(RexNode expression) {
        return Scalars.hasCall(expression, call -> call.getOperator() instanceof OuterAggregate);
    }

    /** The failure of a query that has one anywhere but where it can be computed. */
    public static PintailException misplaced() {
        return new PintailException(
                ErrorCode.INVALID_QUERY,
                "A subquery can aggregate outer columns only in its WHERE or HAVING, apart from its own, and when the outer query groups");
    }

    /** The query with each outer column and outer aggregate in terms of the columns that the shuttle makes of them. */
    static RelNode regrouped(RelNode query, RexShuttle grouping) {
        return Relations.mapInputs(query, input -> regrouped(input, grouping)).accept(new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam column) {
                return inside(
                        Scalars.column(column.getIndex(), Types.of(column)).accept(grouping));
            }

            @Override
            public RexNode visitCall(RexCall call) {
                return call.getOperator() instanceof OuterAggregate outer
                        ? inside(outer.aggregate.accept(grouping))
                        : super.visitCall(call);
            }
        });
    }

    private static RexNode inside(RexNode value) {
        return value.accept(new RexShuttle() {
            @Override
            public RexNode visitInputRef(RexInputRef column) {
                return Scalars.outerColumn(column.getIndex(), Types.of(column));
            }
        });
    }
}
