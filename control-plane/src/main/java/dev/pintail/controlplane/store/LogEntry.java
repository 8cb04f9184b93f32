package dev.pintail.controlplane.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a job, or a line that its code printed.
 *
 * @param source what printed the line, such as {@code stage 2, task 0}; null for what the service says
 */
public record LogEntry(Instant time, @Nullable String source, String message) {
    /** The source of what a program prints. */
    public static final String PROGRAM = "program";

    public LogEntry(Instant time, String message) {
        this(time, null, message);
    }
}
