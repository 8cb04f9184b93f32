package dev.pintail.protocol.job;

import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One try at a task, as it stands.
 *
 * @param memory what it was granted; {@link Metrics#peakMemory} is what it used
 * @param ended absent while it runs
 * @param failure present if it has ended without its output counting
 */
public record AttemptStatus(
        AttemptId id,
        String executor,
        int cores,
        DataSize memory,
        Instant started,
        @Nullable Instant ended,
        long rows,
        Metrics metrics,
        List<Activity> activities,
        @Nullable Failure failure) {}
