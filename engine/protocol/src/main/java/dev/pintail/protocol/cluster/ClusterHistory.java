package dev.pintail.protocol.cluster;

import java.util.List;

/**
 * How the set of executors has changed. Both lists are oldest first.
 *
 * @param samples one for each change, so the first may be older than the period that was asked for
 */
public record ClusterHistory(List<ScalingDecision> decisions, List<ClusterSample> samples) {}
