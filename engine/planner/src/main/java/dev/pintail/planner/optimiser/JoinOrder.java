package dev.pintail.planner.optimiser;

import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.algebra.Scalars;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.planner.estimate.Estimator;
import dev.pintail.planner.estimate.JoinSize;
import dev.pintail.planner.optimiser.JoinGraph.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest order, bushy ones included, for each tree of inner, semi and anti joins. */
final class JoinOrder {
    /** Trying every order of n inputs takes 3^n steps. More inputs than this are first merged greedily. */
    private static final int MAX_EXHAUSTIVE = 10;

    /** Above about this many rows on its smaller side, a join shuffles both sides. */
    private static final double BROADCAST_ROWS = 2_000_000;

    // What a row costs, against one for a row of output.
    private static final double PROBE_COST = 0.3;
    private static final double BUILD_COST = 3;
    private static final double SHUFFLE_COST = 3;
    private static final double PAIR_COST = 100;

    private final JoinGraph graph;
    private final List<RelNode> inputs;
    private final JoinEdges innerEdges;
    private final List<JoinEdges> ownEdges;
    private final long[] required;
    private final List<Tree> leaves = new ArrayList<>();

    /** A way to join some members: one of them, or else two smaller trees. */
    private record Tree(long members, double rows, double cost, List<Tree> sides) {}

    private record Built(RelNode plan, List<Integer> columns) {}

    private JoinOrder(JoinGraph graph, Estimator estimator) {
        List<Member> members = graph.members();
        this.graph = graph;
        this.inputs = members.stream()
                .map(member -> reorder(member.plan(), estimator))
                .toList();
        Estimate columns = new Estimate(
                1,
                inputs.stream()
                        .flatMap(input -> estimator.of(input).columns().stream())
                        .toList());
        this.innerEdges = new JoinEdges(graph, graph.conditions(), columns, graph::membersNeededBy);
        this.ownEdges = members.stream()
                .map(member ->
                        new JoinEdges(graph, member.conditions(), columns, part -> graph.membersUsedBy(List.of(part))))
                .toList();
        this.required = members.stream()
                .mapToLong(member -> graph.membersUsedBy(member.conditions()))
                .toArray();
        inputs.forEach(input ->
                leaves.add(new Tree(1L << leaves.size(), estimator.of(input).rows(), 0, List.of())));
    }

    static RelNode reorder(RelNode plan, Estimator estimator) {
        if (!(plan instanceof Join join && JoinGraph.canReorder(join))) {
            return Relations.mapInputs(plan, input -> reorder(input, estimator));
        }
        JoinOrder order = new JoinOrder(new JoinGraph(join), estimator);
        Built best = order.build(order.search());
        return Relations.select(
                best.plan(),
                order.graph.outputs().stream().map(best.columns()::indexOf).toList());
    }

    private Tree search() {
        List<Tree> trees = new ArrayList<>(leaves);
        while (trees.size() > MAX_EXHAUSTIVE) {
            Tree cheapest = trees.stream()
                    .flatMap(left -> trees.stream().flatMap(right -> Stream.ofNullable(join(left, right))))
                    .min(Comparator.comparingDouble(Tree::cost))
                    .orElseThrow();
            trees.removeAll(cheapest.sides());
            trees.add(cheapest);
        }
        Map<Integer, Tree> best = new HashMap<>();
        IntStream.range(0, trees.size()).forEach(i -> best.put(1 << i, trees.get(i)));
        int all = (1 << trees.size()) - 1;
        for (int set = 1; set <= all; set++) {
            for (int part = (set - 1) & set; part > 0; part = (part - 1) & set) {
                Tree candidate = join(best.get(part), best.get(set & ~part));
                if (candidate != null) {
                    best.merge(set, candidate, (old, other) -> other.cost() < old.cost() ? other : old);
                }
            }
        }
        return Objects.requireNonNull(best.get(all));
    }

    /** The join of two trees, or null if they cannot be joined this way round. */
    private @Nullable Tree join(@Nullable Tree left, @Nullable Tree right) {
        if (left == null
                || right == null
                || (left.members() & right.members()) != 0
                || typeOf(left) != JoinRelType.INNER) {
            return null;
        }
        long members = left.members() | right.members();
        JoinRelType type = typeOf(right);
        if (type == JoinRelType.INNER ? left.rows() < right.rows() : (required[indexOf(right)] & ~members) != 0) {
            return null;
        }
        JoinEdges edges = type == JoinRelType.INNER ? innerEdges : ownEdges.get(indexOf(right));
        List<Double> domains = edges.domains(left.members(), right.members());
        double keyed = domains.size() > 1 ? edges.keyedRows(left.members(), right.members()) : 0;
        double rows = JoinSize.rows(
                type, left.rows(), right.rows(), domains, keyed, edges.share(left.members(), right.members()));
        double smaller = Math.min(left.rows(), right.rows());
        double larger = Math.max(left.rows(), right.rows());
        double work = domains.isEmpty()
                ? smaller * larger * (smaller > 1 ? PAIR_COST : PROBE_COST)
                : smaller * BUILD_COST + larger * (smaller > BROADCAST_ROWS ? SHUFFLE_COST : PROBE_COST);
        return new Tree(members, rows, left.cost() + right.cost() + work + rows, List.of(left, right));
    }

    private Built build(Tree tree) {
        if (tree.sides().isEmpty()) {
            List<Integer> columns = graph.members().get(indexOf(tree)).columns();
            List<RexNode> local = typeOf(tree) == JoinRelType.INNER ? innerEdges.local(tree.members()) : List.of();
            return new Built(
                    Relations.filter(inputs.get(indexOf(tree)), Scalars.renumber(local, columns::indexOf)), columns);
        }
        Tree leftTree = tree.sides().getFirst();
        Tree rightTree = tree.sides().getLast();
        Built left = build(leftTree);
        Built right = build(rightTree);
        JoinRelType type = typeOf(rightTree);
        List<Integer> both =
                Stream.concat(left.columns().stream(), right.columns().stream()).toList();
        List<RexNode> due =
                Scalars.renumber(innerEdges.conditions(leftTree.members(), rightTree.members()), both::indexOf);
        if (type == JoinRelType.INNER) {
            return new Built(Relations.join(left.plan(), right.plan(), type, due), both);
        }
        // A condition that can fail may have waited for this join to remove the rows on which it would.
        List<RexNode> own =
                Scalars.renumber(graph.members().get(indexOf(rightTree)).conditions(), both::indexOf);
        RelNode joined = Relations.filter(Relations.join(left.plan(), right.plan(), type, own), due);
        return type == JoinRelType.LEFT
                ? new Built(
                        Relations.filter(
                                joined, Scalars.renumber(innerEdges.local(rightTree.members()), both::indexOf)),
                        both)
                : new Built(joined, left.columns());
    }

    private JoinRelType typeOf(Tree tree) {
        return tree.sides().isEmpty() ? graph.members().get(indexOf(tree)).type() : JoinRelType.INNER;
    }

    private static int indexOf(Tree leaf) {
        return Long.numberOfTrailingZeros(leaf.members());
    }
}
