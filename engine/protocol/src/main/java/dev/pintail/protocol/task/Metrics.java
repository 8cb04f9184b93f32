package dev.pintail.protocol.task;

import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * What a task cost or, added up, a stage or a job.
 *
 * @param taskTime wall time, summed over tasks
 * @param storageBytes fetched from object storage; a cache hit or a local file adds nothing
 * @param shuffleBytes written as shuffle output
 * @param flightBytes fetched from other executors over Flight
 * @param spilledBytes the most that the kernel had on disk at once, summed over tasks
 * @param peakMemory the most of its grant that a task used at once; the highest of any task
 * @param accumulators what users' code added to each, by id. Only the attempt that wins counts
 */
public record Metrics(
        Duration taskTime,
        DataSize storageBytes,
        DataSize shuffleBytes,
        DataSize flightBytes,
        DataSize spilledBytes,
        DataSize peakMemory,
        Map<String, Tally> accumulators) {
    public static final Metrics NONE =
            new Metrics(Duration.ZERO, DataSize.ZERO, DataSize.ZERO, DataSize.ZERO, DataSize.ZERO);

    public Metrics(
            Duration taskTime,
            DataSize storageBytes,
            DataSize shuffleBytes,
            DataSize flightBytes,
            DataSize spilledBytes) {
        this(taskTime, storageBytes, shuffleBytes, flightBytes, spilledBytes, DataSize.ZERO, Map.of());
    }

    public Metrics withAccumulators(Map<String, Tally> others) {
        return new Metrics(taskTime, storageBytes, shuffleBytes, flightBytes, spilledBytes, peakMemory, others);
    }

    public Metrics plus(Metrics other) {
        Map<String, Tally> both = new HashMap<>(accumulators);
        other.accumulators.forEach((id, tally) -> both.merge(id, tally, Tally::plus));
        return new Metrics(
                taskTime.plus(other.taskTime),
                storageBytes.plus(other.storageBytes),
                shuffleBytes.plus(other.shuffleBytes),
                flightBytes.plus(other.flightBytes),
                spilledBytes.plus(other.spilledBytes),
                peakMemory.max(other.peakMemory),
                both);
    }
}
