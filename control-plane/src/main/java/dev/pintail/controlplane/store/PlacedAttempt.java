package dev.pintail.controlplane.store;

import dev.pintail.protocol.job.AttemptStatus;

/**
 * An attempt, and which of its executor's lanes in the job's timeline it is in.
 *
 * @param reported how many activities it reported, of which its status may hold only some
 */
public record PlacedAttempt(AttemptStatus status, int slot, int reported) {}
