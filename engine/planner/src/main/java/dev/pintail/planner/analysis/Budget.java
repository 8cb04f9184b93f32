package dev.pintail.planner.analysis;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** Bounds the work of analysis and of every later pass, which recurse over what analysis builds. */
final class Budget {
    private static final int MAX_OPERATOR_DEPTH = 3000;
    private static final int MAX_EXPRESSION_DEPTH = 600;
    private static final int MAX_STEPS = 2_000_000;
    private static final int MAX_OPERATORS = 10_000;

    private int operatorDepth;
    private int expressionDepth;
    private int steps;

    <T> T intoOperator(Supplier<T> step) {
        if (++operatorDepth > MAX_OPERATOR_DEPTH) {
            throw exceeded("has operators nested over " + MAX_OPERATOR_DEPTH + " deep");
        }
        T result = step.get();
        operatorDepth--;
        return result;
    }

    <T> T intoExpression(Supplier<T> step) {
        if (++expressionDepth > MAX_EXPRESSION_DEPTH) {
            throw exceeded("has expressions nested over " + MAX_EXPRESSION_DEPTH + " deep");
        }
        if (++steps > MAX_STEPS) {
            throw exceeded("has over " + MAX_STEPS + " parts");
        }
        T result = step.get();
        expressionDepth--;
        return result;
    }

    /** A node is counted wherever it is used, so that a chain of views cannot double the plan at each link. */
    static void checkSize(RelNode plan) {
        Deque<RelNode> unvisited = new ArrayDeque<>(List.of(plan));
        for (int operators = 1; !unvisited.isEmpty(); operators++) {
            if (operators > MAX_OPERATORS) {
                throw exceeded("has over " + MAX_OPERATORS + " operators once its views and subqueries are expanded");
            }
            unvisited.addAll(unvisited.removeLast().getInputs());
        }
    }

    private static PintailException exceeded(String limit) {
        return new PintailException(ErrorCode.LIMIT_EXCEEDED, "The query " + limit);
    }
}
