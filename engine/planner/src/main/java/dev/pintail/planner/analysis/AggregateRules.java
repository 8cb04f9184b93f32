package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.planner.subquery.Lowering;
import dev.pintail.planner.subquery.OuterAggregate;
import dev.pintail.planner.subquery.OuterColumns;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/** What the arguments of an aggregate function may be, beyond their types. */
final class AggregateRules {
    private static final Set<String> PERCENTILES = Set.of("percentile", "percentile_cont", "percentile_disc");

    private static final Set<DataType> AMBIGUOUS_AS_TEXT =
            Set.of(Primitive.FLOAT, Primitive.DOUBLE, Primitive.TIMESTAMP);

    private AggregateRules() {}

    static void check(Expression.Call call, List<RexNode> arguments) {
        String function = call.function();
        // The arguments of a SQL function count as computed beforehand.
        if (call.arguments().stream().noneMatch(Expression.Invocation.class::isInstance)) {
            arguments.forEach(argument -> Draws.refuseIn(function, argument));
        }

        if (call.distinct()
                && (function.equals("corr") || function.startsWith("covar_") || function.startsWith("regr_"))) {
            throw new PintailException(ErrorCode.UNSUPPORTED, "Pintail does not support DISTINCT in " + function);
        }
        if (call.distinct() && function.equals("mode")) {
            throw new PintailException(ErrorCode.INVALID_QUERY, "mode cannot have DISTINCT");
        }
        if (call.distinct()
                && (function.equals("listagg") || function.equals("string_agg"))
                && arguments.size() > 2
                && AMBIGUOUS_AS_TEXT.contains(Types.of(arguments.getFirst()))) {
            throw new PintailException(
                    ErrorCode.TYPE_MISMATCH,
                    function + " with DISTINCT cannot be ordered by a floating-point number or a timestamp");
        }
        if (PERCENTILES.contains(function) && arguments.size() > 1 && !isConstant(arguments.get(1))) {
            throw new PintailException(ErrorCode.INVALID_QUERY, function + " needs a constant fraction");
        }
    }

    /** An aggregate of outer columns belongs to the outer query. */
    static RexNode placed(RexNode aggregate) {
        if (OuterColumns.usedBy(List.of(aggregate)).isEmpty()) {
            return aggregate;
        }
        if (!Scalars.columnsUsed(List.of(aggregate)).isEmpty()
                || Lowering.isNeededFor(aggregate)
                || OuterAggregate.occursIn(aggregate)) {
            throw OuterAggregate.misplaced();
        }
        return OuterAggregate.call(aggregate);
    }

    /** Refuses what looks like {@code count(*)} but is not. */
    static void checkCount(Expression.Call call, Names input) {
        List<Expression> arguments = call.arguments();
        boolean ofTable = arguments.size() == 1
                && !call.distinct()
                && arguments.getFirst() instanceof Expression.Star star
                && star.qualifier().size() == 1
                && input.hasTable(star.qualifier().getFirst());
        if (arguments.isEmpty() || ofTable) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, "count takes a bare * to count rows, or else the columns to count");
        }
    }

    private static boolean isConstant(RexNode value) {
        return Scalars.columnsUsed(List.of(value)).isEmpty()
                && RexUtil.isDeterministic(value)
                && !Lowering.isNeededFor(value);
    }
}
