package dev.pintail.planner.algebra;

import dev.pintail.functions.ScalarCall;
import dev.pintail.protocol.dag.Expression;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.ReturnTypes;

/** A bound scalar function as a Calcite operator. A literal is one too, with no operands. */
public final class FunctionOperator extends SqlFunction {
    /** The function name that every cast has. */
    public static final String CAST = "cast";

    private final String function;
    private final ScalarCall call;
    private final Optional<Expression.Literal> literal;

    FunctionOperator(String function, ScalarCall call, Optional<Expression.Literal> literal) {
        // Calcite compares operators by name.
        super(
                function + " " + call.name(),
                SqlKind.OTHER_FUNCTION,
                ReturnTypes.explicit(Types.toCalcite(call.type())),
                null,
                null,
                SqlFunctionCategory.SYSTEM);
        this.function = function;
        this.call = call;
        this.literal = literal;
    }

    public static Optional<FunctionOperator> of(RexNode expression) {
        return expression instanceof RexCall call && call.getOperator() instanceof FunctionOperator operator
                ? Optional.of(operator)
                : Optional.empty();
    }

    /** The Spark name of the function that the expression calls, or the empty string. */
    public static String functionOf(RexNode expression) {
        return of(expression).map(operator -> operator.function).orElse("");
    }

    public static Optional<Expression.Literal> literalOf(RexNode expression) {
        return of(expression).flatMap(operator -> operator.literal);
    }

    public ScalarCall call() {
        return call;
    }

    @Override
    public boolean isDeterministic() {
        return call.deterministic();
    }
}
