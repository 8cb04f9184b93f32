package dev.pintail.protocol.dag;

import dev.pintail.protocol.code.UserFunction;
import java.util.List;

/**
 * What a job computes. Names and types are not yet resolved.
 *
 * @param version the format of this document
 * @param sinks at least one, of which at most one keeps rows. What several of them need is computed once
 */
public record Dag(int version, List<Node> nodes, List<Sink> sinks, List<UserFunction> functions) {
    public static final int VERSION = 1;

    public Dag(int version, List<Node> nodes, List<Sink> sinks) {
        this(version, nodes, sinks, List.of());
    }
}
