package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.Origin;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;

/** Tells the algebra that was made for a node where the user wrote that node. */
final class NodeOrigins {
    private NodeOrigins() {}

    static RelNode mark(RelNode plan, Node node) {
        return Origins.mark(node.operator() instanceof Operator.Join ? markJoin(plan, node) : plan, of(node));
    }

    /** An aggregate also takes those of its keys and outputs, which may each have a line of their own. */
    static List<Origin> of(Node node) {
        Stream<Expression> parts = node.operator() instanceof Operator.Select select
                ? Stream.concat(select.groupBy().stream(), select.outputs().stream())
                : Stream.empty();
        return Stream.concat(Stream.ofNullable(node.origin()), parts.flatMap(NodeOrigins::of))
                .toList();
    }

    private static Stream<Origin> of(Expression expression) {
        return switch (expression) {
            case Expression.Named named -> of(named.expression());
            case Expression.Column column -> Stream.ofNullable(column.origin());
            case Expression.Call call -> Stream.ofNullable(call.origin());
            default -> Stream.empty();
        };
    }

    /** Nobody wrote the conditions of a join by column names, so they take the join's origin. */
    private static RelNode markJoin(RelNode plan, Node node) {
        if (plan instanceof Project) {
            return Relations.mapInputs(plan, input -> markJoin(input, node));
        }
        if (!(plan instanceof Join join)) {
            return plan;
        }
        List<RexNode> conditions = RelOptUtil.conjunctions(join.getCondition()).stream()
                .map(condition -> Origins.mark(condition, node.origin()))
                .toList();
        return Relations.join(join.getLeft(), join.getRight(), join.getJoinType(), conditions);
    }
}
