package dev.pintail.protocol.trace;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One timed step of a job. Its name, attributes and error may hold users' text.
 *
 * @param id 16 hexadecimal digits, the same here as in a collector
 * @param parent absent if the span begins its trace
 * @param process where it happened: {@link #CLIENT}, {@link #CONTROL_PLANE} or an executor's id
 * @param end absent while it lasts
 * @param attributes strings and whole numbers, by their OpenTelemetry names
 * @param error why it failed, if it did
 */
public record Span(
        String id,
        @Nullable String parent,
        Kind kind,
        String name,
        String process,
        Instant start,
        @Nullable Instant end,
        Map<String, Object> attributes,
        @Nullable String error) {
    public static final String CLIENT = "client";
    public static final String CONTROL_PLANE = "control-plane";

    /** What sort of step it is. */
    public enum Kind {
        /** The call in the user's program that submitted the job. */
        CALL,
        JOB,
        PLANNING,
        /** A wait for room to run. */
        QUEUE,
        EXECUTOR_START,
        STAGE,
        /** One attempt at a task. */
        TASK,
        /** Something that a task waited on: an S3 request or a Flight fetch. */
        REQUEST,
        COMMIT
    }
}
