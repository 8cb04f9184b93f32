package dev.pintail.planner.sql;

import dev.pintail.planner.limit.Limit;
import dev.pintail.protocol.code.UserFunction;
import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Collects the nodes of one job's DAG. */
final class DagBuilder {
    private final List<Node> nodes = new ArrayList<>();
    private final List<UserFunction> functions;
    private final Reading reading = new Reading();

    private final NavigableSet<Integer> unread = new TreeSet<>();
    private int nextId;
    private int subqueryDepth;

    /** The nodes that are added get ids that those of the given DAG do not have. */
    DagBuilder(Dag given) {
        this.functions = given.functions();
        this.nextId = given.nodes().stream().mapToInt(Node::id).max().orElse(-1) + 1;
    }

    int add(Operator operator, @Nullable Origin origin) {

        keep(new Node(nextId, operator, origin));
        return nextId++;
    }

    void keep(Node node) {
        nodes.add(node);
        Limit.NODES.check(nodes.size());
    }

    /** The common table expressions that no query has read yet. */
    NavigableSet<Integer> unread() {
        return unread;
    }

    /** Reads a query that can use the columns of the one around it. */
    int inSubquery(IntSupplier reader) {
        subqueryDepth++;
        int node = reader.getAsInt();
        subqueryDepth--;
        return node;
    }

    /** How many such queries the one that is being read is within. */
    int subqueryDepth() {
        return subqueryDepth;
    }

    Reading reading() {
        return reading;
    }

    Dag build(List<Sink> sinks) {
        return new Dag(Dag.VERSION, List.copyOf(nodes), sinks, functions);
    }
}
