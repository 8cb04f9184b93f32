package dev.pintail.controlplane.store;

import java.time.Instant;

/** Something that happened to a job. */
public record LogEntry(Instant time, String message) {}
