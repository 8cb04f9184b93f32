package dev.pintail.scheduler;

import dev.pintail.protocol.task.ExecutorSize;
import java.util.List;

/**
 * The operator's limits on executors.
 *
 * @param classes the sizes that executors come in: at least one, each with more memory than the one before, and each
 *     within the limit
 * @param limit what all executors together may have
 * @param warm how many executors of the smallest class are kept when no job wants them
 */
public record Capacity(List<ExecutorSize> classes, ExecutorSize limit, int warm) {
    /** One executor that takes the whole of a machine. */
    public static Capacity of(ExecutorSize machine) {
        return new Capacity(List.of(machine), machine, 0);
    }
}
