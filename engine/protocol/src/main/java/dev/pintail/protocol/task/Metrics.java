package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;
import java.time.Duration;

/**
 * What a task cost or, added up, a stage or a job.
 *
 * @param taskTime wall time, summed over tasks
 * @param storageBytes fetched from object storage; a cache hit or a local file adds nothing
 * @param shuffleBytes written as shuffle output
 * @param flightBytes fetched from other executors over Flight
 * @param spilledBytes the most that the kernel had on disk at once, summed over tasks
 */
public record Metrics(
        Duration taskTime, DataSize storageBytes, DataSize shuffleBytes, DataSize flightBytes, DataSize spilledBytes) {
    public static final Metrics NONE =
            new Metrics(Duration.ZERO, DataSize.ZERO, DataSize.ZERO, DataSize.ZERO, DataSize.ZERO);

    public Metrics plus(Metrics other) {
        return new Metrics(
                taskTime.plus(other.taskTime),
                storageBytes.plus(other.storageBytes),
                shuffleBytes.plus(other.shuffleBytes),
                flightBytes.plus(other.flightBytes),
                spilledBytes.plus(other.spilledBytes));
    }
}
