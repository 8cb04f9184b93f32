package dev.pintail.planner.algebra;

import dev.pintail.functions.ScalarCall;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** A function over a window. Its first operands are the partition keys, and its translation holds the whole OVER clause. */
public final class WindowOperator extends FunctionOperator {
    private final int partitionKeys;

    public WindowOperator(ScalarCall call, int partitionKeys) {
        super("over", call, Optional.empty());
        this.partitionKeys = partitionKeys;
    }

    public static boolean occursIn(RexNode expression) {
        return Scalars.hasCall(expression, call -> call.getOperator() instanceof WindowOperator);
    }

    static List<RexNode> partitionKeys(RexNode window) {
        RexCall call = (RexCall) window;
        return call.getOperands().subList(0, ((WindowOperator) call.getOperator()).partitionKeys);
    }
}
