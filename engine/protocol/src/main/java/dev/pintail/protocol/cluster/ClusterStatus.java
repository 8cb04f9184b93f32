package dev.pintail.protocol.cluster;

import dev.pintail.protocol.task.ExecutorSize;
import java.util.List;

/**
 * The executors as they stand.
 *
 * @param limit what all of them together may have
 * @param classes the sizes that they come in, smallest first
 * @param demand what the executors that the open jobs want would have together, were there no limit
 * @param waitingTasks those that could start now, given room
 */
public record ClusterStatus(
        ExecutorSize limit,
        List<ExecutorSize> classes,
        ExecutorSize demand,
        int waitingTasks,
        List<ExecutorStatus> executors) {}
