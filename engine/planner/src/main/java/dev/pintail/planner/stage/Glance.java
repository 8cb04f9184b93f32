package dev.pintail.planner.stage;

import dev.pintail.planner.algebra.Ordered;
import dev.pintail.planner.algebra.Relations;
import dev.pintail.planner.estimate.Estimate;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Foresees how many files a partitioned write would make, from the first rows of each task. That is cheap for rows that are only
 * scanned. Sorted rows show few partitions at first, so new ones are taken to keep coming as fast as in the later half of those rows.
 */
final class Glance {
    /** Of each task's rows. A run of one partition that is longer makes a fair file. */
    private static final DataSize SEEN = DataSize.ofMebibytes(8);

    private Glance() {}

    /** The files that the tasks would write, with one for each partition that each of them has rows of. */
    static CompletableFuture<Double> files(StageCutter stages, Placed rows, Estimate estimate, List<Integer> keys) {
        long half = (long)
                Math.ceil(estimate.rows() * SEEN.bytes() / estimate.size().bytes() / 2);
        int tasks = stages.tasksFor(rows);
        double unseenHalves = Math.max(0, estimate.rows() / tasks / half - 2);
        Placed first = new Placed(
                new Ordered(Relations.select(rows.plan(), keys), List.of(), 0, 2 * half), new Spread.Anywhere());
        return stages.countDistinct(first, half)
                .thenApply(counts -> tasks
                        * counts.stream()
                                .mapToDouble(task -> task.all() + task.late() * unseenHalves)
                                .average()
                                .orElse(0));
    }

    /**
     * One task's distinct rows.
     *
     * @param late those of them that were not among its early rows
     */
    record Counts(long all, long late) {}
}
