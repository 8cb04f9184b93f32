package dev.pintail.protocol.job;

import dev.pintail.protocol.task.Metrics;
import java.util.List;

/**
 * A stage as it stands.
 *
 * @param inputs the ids of the stages that it reads
 * @param executors the ids of the executors that have finished its tasks
 * @param rows the rows that its finished tasks produced
 */
public record StageStatus(
        int id,
        String description,
        List<Integer> inputs,
        int tasks,
        int runningTasks,
        int finishedTasks,
        List<String> executors,
        long rows,
        Metrics metrics) {}
