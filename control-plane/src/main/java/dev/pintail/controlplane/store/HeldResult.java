package dev.pintail.controlplane.store;

import java.time.Instant;
import java.util.List;

/**
 * A result in the depot.
 *
 * @param files the names, in the job's result folder and in the order of the rows
 * @param expires ignored for kept rows, which expire with their session
 */
public record HeldResult(List<String> files, Instant expires) {}
