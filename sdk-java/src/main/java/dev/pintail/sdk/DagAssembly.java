package dev.pintail.sdk;

import dev.pintail.protocol.dag.Expression;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.table.Source;
import dev.pintail.protocol.type.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Lists the nodes of a request. A cached lineage is cut from its ancestors, so a loop's hundredth request is no larger
 * than its fifth. The exception is a cache that hides an ancestor which a later node names, by a column or an alias. Its
 * ancestors are sent for their names alone, and its rows still come from the cache.
 */
final class DagAssembly {
    private final Function<Lineage, Optional<Operator>> standIns;
    private final Map<Lineage, Optional<Operator>> chosen = new HashMap<>();
    private final Set<Lineage> opened = new HashSet<>();

    private DagAssembly(Function<Lineage, Optional<Operator>> standIns) {
        this.standIns = standIns;
    }

    static List<Node> forJob(List<Lineage> roots, Caches caches) {
        return new DagAssembly(lineage -> caches.rows(lineage).map(Operator.Read::new)).nodes(roots);
    }

    /** Analysis needs no rows, so a schema that is known stands in for files, which are not listed again, and caches. */
    static List<Node> forAnalysis(Lineage root, Caches caches) {
        DagAssembly assembly = new DagAssembly(lineage -> lineage.knownSchema()
                .filter(schema -> (caches.contains(lineage) && !lineage.equals(root))
                        || lineage.node().operator() instanceof Operator.Read)
                .or(() -> caches.rows(lineage).map(Source::schema))
                .map(DagAssembly::nulls));
        return assembly.nodes(List.of(root));
    }

    private List<Node> nodes(List<Lineage> roots) {
        Set<Lineage> computed =
                Set.copyOf(Lineage.walk(roots, lineage -> standIn(lineage).isEmpty()));
        return needed(roots).stream()
                .flatMap(lineage -> computed.contains(lineage) ? computed(lineage) : Stream.of(named(lineage)))
                .toList();
    }

    private static Operator nulls(List<Field> schema) {
        return new Operator.Values(List.of(schema.stream()
                .<Expression>map(
                        field -> new Expression.Named(new Expression.Literal(field.type(), null), field.name()))
                .toList()));
    }

    /** Goes from the latest lineage back, so that all of a cut's readers have had their say when it is reached. */
    private List<Lineage> needed(List<Lineage> roots) {
        NavigableSet<Lineage> needed = new TreeSet<>(Comparator.comparingInt(Lineage::id));
        needed.addAll(roots);
        for (Lineage next = needed.last(); next != null; next = needed.lower(next)) {
            if (!isCut(next)) {
                for (Reference reference : Reference.in(next.node().operator())) {
                    reveal(next, reference);
                }
                needed.addAll(next.inputs());
            }
        }
        return List.copyOf(needed);
    }

    /** An opened cache needs two more ids, and no lineage has a negative one. */
    private Stream<Node> computed(Lineage lineage) {
        Node node = node(lineage);
        if (!opened.contains(lineage)) {
            return Stream.of(node);
        }
        Node original = new Node(-2 * node.id(), node.operator(), node.origin());
        Node rows = new Node(original.id() + 1, standIn(lineage).orElseThrow(), node.origin());
        return Stream.of(
                original, rows, new Node(node.id(), new Operator.Cached(original.id(), rows.id()), node.origin()));
    }

    /** A node that is sent only for its names must not need its files, which may have gone since it was cached. */
    private Node named(Lineage lineage) {
        Node node = node(lineage);
        return lineage.knownSchema()
                .filter(schema -> node.operator() instanceof Operator.Read)
                .map(schema -> new Node(node.id(), nulls(schema), node.origin()))
                .orElse(node);
    }

    private Node node(Lineage lineage) {
        Node node = lineage.node();
        return isCut(lineage) ? new Node(node.id(), standIn(lineage).orElseThrow(), node.origin()) : node;
    }

    /** The nearest match wins, so this opens the cuts that might hide one until it reaches a match that is certain. */
    private void reveal(Lineage reader, Reference reference) {
        // Each lineage at one distance from the reader, and whether the reader has all of its columns.
        Map<Lineage, Boolean> level = new HashMap<>();
        reader.inputs().forEach(input -> level.put(input, true));
        while (!level.isEmpty()) {
            Map<Lineage, Boolean> reached = Map.copyOf(level);
            level.clear();
            if (reached.entrySet().stream().anyMatch(entry -> entry.getValue() && finds(reference, entry.getKey()))) {
                return;
            }
            reached.forEach((lineage, whole) -> {
                if (isCut(lineage) && !finds(reference, lineage) && reference.mayBeWithin(lineage)) {
                    opened.add(lineage);
                }
                if (!isCut(lineage) && reference.looksPast(lineage)) {
                    boolean passed = whole && keepsEveryColumn(lineage.node().operator());
                    lineage.inputs().forEach(input -> level.merge(input, passed, Boolean::logicalOr));
                }
            });
        }
    }

    /** A stand-in has the id of the node that it replaces, but not its alias. */
    private boolean finds(Reference reference, Lineage lineage) {
        return reference.names(lineage) && (reference instanceof Reference.ToNode || !isCut(lineage));
    }

    private static boolean keepsEveryColumn(Operator operator) {
        if (operator instanceof Operator.Join join) {
            return join.type() != Operator.JoinType.SEMI && join.type() != Operator.JoinType.ANTI;
        }
        if (operator instanceof Operator.Select select) {
            return select.outputs().contains(Expressions.ALL);
        }
        return operator instanceof Operator.Filter || operator instanceof Operator.Alias;
    }

    private boolean isCut(Lineage lineage) {
        return standIn(lineage).isPresent() && !opened.contains(lineage);
    }

    /** Asks once, because another thread may fill or drop a cache meanwhile. */
    private Optional<Operator> standIn(Lineage lineage) {
        return chosen.computeIfAbsent(lineage, standIns);
    }
}
