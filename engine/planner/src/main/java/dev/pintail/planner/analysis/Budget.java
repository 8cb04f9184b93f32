package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.limit.Limit;
import dev.pintail.planner.limit.Meter;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Bounds the work of analysis and of every later pass, which recurse over what analysis builds. */
final class Budget {
    private final Meter operatorDepth = new Meter(Limit.OPERATOR_DEPTH);
    private final Meter expressionDepth = new Meter(Limit.EXPRESSION_DEPTH);
    private final Meter resolvedParts = new Meter(Limit.PARTS);
    private final Meter operators = new Meter(Limit.OPERATORS);
    private final Meter expandedParts = new Meter(Limit.PARTS);

    /** How many operators each one that has been seen stands for, with those below it. */
    private final IdentityHashMap<RelNode, Long> sizes = new IdentityHashMap<>();

    Relation intoOperator(Supplier<Relation> step) {
        Relation relation = operatorDepth.nested(step);
        resolvedParts.add(Relations.width(relation.node()));
        Limit.OPERATORS.check(sizeOf(relation.node()));
        return relation;
    }

    RexNode intoExpression(Supplier<RexNode> step) {
        resolvedParts.add(1);
        return expressionDepth.nested(step);
    }

    /** Counts the columns that a star stands for. */
    List<Attribute> expanded(List<Attribute> columns) {
        resolvedParts.add(columns.size());
        return columns;
    }

    /** Counts a plan that later passes will walk by itself: a sink's, or one that is computed once and shared. */
    RelNode admit(RelNode plan) {
        operators.add(sizeOf(plan));
        for (RelNode operator : Relations.tree(plan)) {
            expandedParts.add(Relations.width(operator)
                    + Relations.expressions(operator).stream()
                            .filter(RexCall.class::isInstance)
                            .mapToLong(RexNode::nodeCount)
                            .sum());
        }
        return plan;
    }

    /** A node is counted wherever it is used, so that a chain of views cannot double the plan at each link. */
    private long sizeOf(RelNode plan) {
        Long known = sizes.get(plan);
        if (known != null) {
            return known;
        }
        long size = 1;
        for (RelNode input : plan.getInputs()) {
            size += sizeOf(input);
        }
        sizes.put(plan, size);
        return size;
    }
}
