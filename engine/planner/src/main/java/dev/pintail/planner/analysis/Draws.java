package dev.pintail.planner.analysis;

import dev.pintail.functions.Catalogue;
import dev.pintail.planner.algebra.FunctionOperator;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import org.apache.calcite.rex.RexNode;

/** Refuses a random draw where Spark does, since the rows that it would be drawn for depend on the plan. */
final class Draws {
    private Draws() {}

    static void refuseIn(String place, RexNode value) {
        if (Scalars.hasCall(value, call -> isDraw(FunctionOperator.functionOf(call)))) {
            throw new PintailException(
                    ErrorCode.INVALID_QUERY, place + " cannot hold a random draw: select it in a subquery first");
        }
    }

    private static boolean isDraw(String function) {
        return Catalogue.isDraw(function) || function.equals("uuid");
    }
}
