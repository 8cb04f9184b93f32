package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Equality;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.JoinSize;
import dev.pintail.planner.estimate.Selectivity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The conditions of a join graph, arranged to say quickly what holds between two sets of its members. */
final class JoinEdges {
    private final List<Edge> edges = new ArrayList<>();

    /** Sets of expressions, each on one member, that the conditions make equal. */
    private final List<List<Side>> equalSets = new ArrayList<>();

    /** A condition, with the share of rows that it keeps unless it is an equality, which its set accounts for. */
    private record Edge(RexNode condition, long members, double share) {}

    private record Side(RexNode expression, long members, Estimate.Column column) {}

    JoinEdges(JoinGraph graph, List<RexNode> conditions, Estimate columns, ToLongFunction<RexNode> needs) {
        Predicate<RexNode> onOneMember = side -> Long.bitCount(graph.membersUsedBy(List.of(side))) == 1;
        for (RexNode condition : conditions) {
            List<Side> sides = Equality.between(condition, onOneMember, onOneMember).stream()
                    .flatMap(pair -> Stream.of(pair.first(), pair.second()))
                    .map(side -> new Side(side, needs.applyAsLong(side), columns.of(side)))
                    .toList();
            if (sides.isEmpty() || (sides.getFirst().members() & sides.getLast().members()) != 0) {
                edges.add(new Edge(condition, needs.applyAsLong(condition), Selectivity.of(condition, columns)));
            } else {
                edges.add(new Edge(
                        condition, sides.getFirst().members() | sides.getLast().members(), 1));
                addEqual(sides);
            }
        }
    }

    private void addEqual(List<Side> pair) {
        Set<Side> merged = new LinkedHashSet<>();
        equalSets.removeIf(set -> !Collections.disjoint(set, pair) && merged.addAll(set));
        merged.addAll(pair);
        equalSets.add(List.copyOf(merged));
    }

    /** The shared domain of each key between the two sets. */
    List<Double> domains(long left, long right) {
        List<Double> domains = new ArrayList<>();
        forEachKey(left, right, (first, second) -> domains.add(JoinSize.sharedDomain(first.column(), second.column())));
        return domains;
    }

    double keyedRows(long left, long right) {
        return JoinSize.keyedRows(keyColumns(left, right), keyColumns(right, left));
    }

    private Stream<Estimate.Column> keyColumns(long members, long others) {
        return equalSets.stream()
                .filter(set -> narrowest(set, others) != null)
                .flatMap(List::stream)
                .filter(side -> (side.members() & ~members) == 0)
                .map(Side::column);
    }

    /** The share of matches that the other conditions between them keep. */
    double share(long left, long right) {
        double share = 1;
        for (Edge edge : edges) {
            share *= connects(edge, left, right) ? edge.share() : 1;
        }
        return share;
    }

    /** The conditions that first apply when the two are joined, and the equalities that follow from others. */
    List<RexNode> conditions(long left, long right) {
        List<RexNode> conditions = new ArrayList<>();
        edges.stream().filter(edge -> connects(edge, left, right)).forEach(edge -> conditions.add(edge.condition()));
        for (List<Side> set : equalSets) {
            Predicate<RexNode> inSet = expression ->
                    set.stream().anyMatch(side -> side.expression().equals(expression));
            if (conditions.stream()
                    .allMatch(condition ->
                            Equality.between(condition, inSet, inSet).isEmpty())) {
                // Whether nulls match is left to the conditions that were written, which all apply in the end.
                boolean nullSafe = edges.stream()
                        .anyMatch(edge -> Equality.between(edge.condition(), inSet, inSet)
                                .filter(Equality::nullSafe)
                                .isPresent());
                withKey(
                        set,
                        left,
                        right,
                        (first, second) -> conditions.add(
                                new Equality(first.expression(), second.expression(), nullSafe).toCondition()));
            }
        }
        return conditions;
    }

    /** The conditions that are about one member alone, or none. */
    List<RexNode> local(long member) {
        return edges.stream()
                .filter(edge -> (edge.members() & ~member) == 0)
                .map(Edge::condition)
                .toList();
    }

    private void forEachKey(long left, long right, BiConsumer<Side, Side> action) {
        equalSets.forEach(set -> withKey(set, left, right, action));
    }

    private static void withKey(List<Side> set, long left, long right, BiConsumer<Side, Side> action) {
        Side first = narrowest(set, left);
        Side second = narrowest(set, right);
        if (first != null && second != null) {
            action.accept(first, second);
        }
    }

    private static @Nullable Side narrowest(List<Side> set, long members) {
        Side narrowest = null;
        for (Side side : set) {
            if ((side.members() & ~members) == 0
                    && (narrowest == null
                            || side.column().domain() < narrowest.column().domain())) {
                narrowest = side;
            }
        }
        return narrowest;
    }

    private static boolean connects(Edge edge, long left, long right) {
        return (edge.members() & ~(left | right)) == 0 && (edge.members() & left) != 0 && (edge.members() & right) != 0;
    }
}
