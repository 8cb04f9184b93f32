package dev.pintail.sdk;

import dev.pintail.protocol.dag.Node;
import dev.pintail.protocol.dag.Operator;
import dev.pintail.protocol.error.Origin;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * An operator and everything that it reads: the immutable value behind a DataFrame or a Dataset. A session turns it into a
 * DAG when a job needs one.
 */
final class Lineage {
    private static final AtomicInteger IDS = new AtomicInteger();

    private final Node node;
    private final List<Lineage> inputs;

    /** The inputs are the lineages whose ids the operator holds. */
    Lineage(Operator operator, List<Lineage> inputs, Origin origin) {
        this.node = new Node(IDS.incrementAndGet(), operator, origin);
        this.inputs = List.copyOf(inputs);
    }

    int id() {
        return node.id();
    }

    Node node() {
        return node;
    }

    List<Lineage> inputs() {
        return inputs;
    }
}
