package dev.pintail.planner.analysis;

import com.google.common.math.LongMath;
import dev.pintail.planner.algebra.Constants;
import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.algebra.Types;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.Primitive;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Resolves LIMIT and OFFSET. */
final class RowCounts {
    private RowCounts() {}

    /** The function resolves a constant, given the name of its clause. */
    static Relation limit(Relation input, Operator.Limit limit, BiFunction<String, Expression, RexNode> constants) {
        long offset = limit.offset() == null ? 0 : count("OFFSET", constants.apply("OFFSET", limit.offset()));
        long count = limit.count() == null ? Ordered.ALL : count("LIMIT", constants.apply("LIMIT", limit.count()));
        RelNode rows = limit.count() == null && limit.offset() != null
                ? input.node()
                : Recursions.wanting(input.node(), LongMath.saturatedAdd(offset, count));
        Ordered limited = new Ordered(rows, List.of(), offset, count);
        return input.withNode(limited.limits() ? limited : rows);
    }

    private static long count(String clause, RexNode value) {
        // A parameter is a string.
        return Constants.valueOf(Types.of(value) == Primitive.STRING ? Scalars.cast(value, Primitive.INT) : value)
                .filter(count -> count.scale() == 0
                        && count.signum() >= 0
                        && count.toBigInteger().bitLength() < Integer.SIZE)
                .orElseThrow(() -> new PintailException(
                        ErrorCode.INVALID_QUERY, clause + " needs a constant integer from 0 to " + Integer.MAX_VALUE))
                .longValue();
    }
}
