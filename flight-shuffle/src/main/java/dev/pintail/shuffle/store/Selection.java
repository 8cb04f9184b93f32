package dev.pintail.shuffle.store;

import dev.pintail.protocol.task.AttemptId;
import java.util.List;

/** The partitions from {@code from} up to but not including {@code to}, of each of these attempts in turn. */
public record Selection(List<AttemptId> attempts, int from, int to) {}
