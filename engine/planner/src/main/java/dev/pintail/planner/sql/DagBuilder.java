package dev.pintail.planner.sql;

import dev.pintail.protocol.dag.Dag;
import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.Origin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the nodes of one statement's DAG. */
final class DagBuilder {
    private final List<Node> nodes = new ArrayList<>();

    int add(Operator operator, @Nullable Origin origin) {
        nodes.add(new Node(nodes.size(), operator, origin));
        return nodes.size() - 1;
    }

    Dag build(Sink sink) {
        return new Dag(Dag.VERSION, List.copyOf(nodes), List.of(sink));
    }
}
