package dev.pintail.planner.analysis;

import dev.pintail.functions.Accumulator;
import dev.pintail.functions.Catalogue;
import dev.pintail.planner.algebra.AccumulatorOperator;
import dev.pintail.planner.algebra.Hazards;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/**
 * The operator that stands for an accumulator in an expression, until {@link Grouping} gives it a column. Its operands
 * are the arguments and then, if it is filtered, the filter.
 */
final class PendingAccumulator extends SqlFunction {
    private final Accumulator accumulator;
    private final boolean distinct;
    private final int arity;

    private PendingAccumulator(Accumulator accumulator, boolean distinct, int arity) {
        super(
                accumulator.name() + " " + arity + (distinct ? " distinct" : ""),
                SqlKind.OTHER_FUNCTION,
                null,
                null,
                null,
                SqlFunctionCategory.SYSTEM);
        this.accumulator = accumulator;
        this.distinct = distinct;
        this.arity = arity;
    }

    /** The value of an aggregate function: its finish, on its accumulators. */
    static RexNode aggregate(Expression.Call call, List<RexNode> arguments, Optional<RexNode> filter) {
        dev.pintail.functions.AggregateCall bound = Catalogue.aggregate(call.function(), Scalars.arguments(arguments))
                .orElseThrow();
        List<RexNode> operands = new ArrayList<>(Scalars.cast(arguments, bound.parameters()));
        filter.ifPresent(test -> {
            operands.replaceAll(value -> Hazards.canFail(value)
                    ? Scalars.when(List.of(test, value, Scalars.literal(Types.of(value), null)))
                    : value);
            operands.add(test);
        });
        if (operands.stream().anyMatch(PendingAccumulator::occursIn)) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "An aggregate function cannot be inside another");
        }
        List<RexNode> accumulators = bound.accumulators().stream()
                .map(part -> Scalars.call(
                        new PendingAccumulator(part, call.distinct(), arguments.size()), part.type(), operands))
                .toList();
        return Scalars.call(call.function(), bound.finish(), accumulators);
    }

    static boolean occursIn(RexNode expression) {
        return expression instanceof RexCall call
                && (call.getOperator() instanceof PendingAccumulator
                        || call.getOperands().stream().anyMatch(PendingAccumulator::occursIn));
    }

    /** The call on the columns that hold the operands. */
    org.apache.calcite.rel.core.AggregateCall on(List<Integer> columns) {
        AccumulatorOperator.Phase phase =
                columns.size() > arity ? AccumulatorOperator.Phase.FILTERED_ROWS : AccumulatorOperator.Phase.ROWS;
        return AccumulatorOperator.call(accumulator, phase, columns).withDistinct(distinct);
    }
}
