package dev.pintail.protocol.dag;

import java.util.List;

/**
 * What a job computes. Names and types are not yet resolved.
 *
 * @param version the format of this document
 * @param nodes every node, after those that it reads
 */
public record Dag(int version, List<Node> nodes, List<Sink> sinks) {
    public static final int VERSION = 1;
}
