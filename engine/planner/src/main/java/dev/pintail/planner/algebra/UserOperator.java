package dev.pintail.planner.algebra;

import dev.pintail.protocol.code.Code;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;

/** A user's scalar Java function. */
public final class UserOperator extends SqlFunction {
    private final Code code;

    public UserOperator(Code code) {
        super(code.step().hash(), SqlKind.OTHER_FUNCTION, null, null, null, SqlFunctionCategory.USER_DEFINED_FUNCTION);
        this.code = code;
    }

    public static boolean occursIn(RexNode expression) {
        return Scalars.hasCall(expression, call -> call.getOperator() instanceof UserOperator);
    }

    public Code code() {
        return code;
    }
}
