package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Something that an attempt waited on outside its executor, for the job's trace.
 *
 * @param name what was done, such as {@code S3 GetObject} or {@code Flight fetch}
 * @param target the object or the peer; never a secret
 * @param error why it failed, if it did
 */
public record Activity(
        String name,
        String target,
        Instant start,
        Duration time,
        DataSize bytes,
        @Nullable String error) {
    /** An attempt reports no more than this many. */
    public static final int MOST_PER_ATTEMPT = 32;
}
