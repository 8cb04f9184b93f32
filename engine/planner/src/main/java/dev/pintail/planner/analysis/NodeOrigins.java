package dev.pintail.planner.analysis;

import dev.pintail.planner.algebra.Origins;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.Origin;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;

/** Tells the algebra that was made for a node where the user wrote that node. */
final class NodeOrigins {
    /** Without this, a long chain would be walked again at each link. */
    private final Set<RelNode> finished = Collections.newSetFromMap(new IdentityHashMap<>());

    RelNode mark(RelNode plan, Node node) {
        // A union makes no operator that has an origin, and has as many inputs as its chain has links.
        List<Origin> origins =
                plan instanceof Union && node.operator() instanceof Operator.SetOperation ? List.of() : of(node);
        RelNode marked = Origins.markAbove(finished, markExpressions(plan, node), origins);
        if (!origins.isEmpty()) {
            finished.add(marked);
        }
        return marked;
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

    /** Some have no origin of their own: those given to a DataFrame as text, and those of a join by column names. */
    private static RelNode markExpressions(RelNode plan, Node node) {
        return switch (plan) {
            case Filter filter
            when node.operator() instanceof Operator.Filter ->
                Relations.filter(filter.getInput(), mark(RelOptUtil.conjunctions(filter.getCondition()), node));
            case Project project
            when node.operator() instanceof Operator.Select ->
                Relations.project(project.getInput(), mark(project.getProjects(), node));
            case Project _
            when node.operator() instanceof Operator.Join ->
                Relations.mapInputs(plan, input -> markExpressions(input, node));
            case Join join
            when node.operator() instanceof Operator.Join ->
                Relations.join(
                        join.getLeft(),
                        join.getRight(),
                        join.getJoinType(),
                        mark(RelOptUtil.conjunctions(join.getCondition()), node));
            default -> plan;
        };
    }

    private static List<RexNode> mark(List<RexNode> expressions, Node node) {
        return expressions.stream()
                .map(expression -> Origins.mark(expression, node.origin()))
                .toList();
    }
}
