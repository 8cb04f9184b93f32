package dev.pintail.protocol.cluster;

import dev.pintail.protocol.task.ExecutorSize;
import java.time.Instant;

/**
 * Demand against capacity, from this time until that of the next sample.
 *
 * @param demand what the executors that the open jobs want would have together, were there no limit
 * @param capacity what the executors that have started and not yet exited have together
 * @param executors how many of those there are
 * @param waitingTasks those that could start, given room
 */
public record ClusterSample(Instant time, ExecutorSize demand, ExecutorSize capacity, int executors, int waitingTasks) {
    /** The same figures at another time. */
    public ClusterSample at(Instant other) {
        return new ClusterSample(other, demand, capacity, executors, waitingTasks);
    }
}
