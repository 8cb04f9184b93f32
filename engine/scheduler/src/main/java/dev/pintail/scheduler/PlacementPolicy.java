package dev.pintail.scheduler;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Decides whose task starts next, and on which executor. */
final class PlacementPolicy {
    private static final Comparator<Job> NEEDIEST_FIRST =
            Comparator.comparingInt(Job::coresInUse).thenComparingLong(Job::lastTurn);

    private long turns;

    /** Starts tasks until no more fit. Each goes to the job that has the fewest cores; equals take turns. */
    void place(List<Job> jobs, Collection<Executor> executors) {
        List<Executor> open = new ArrayList<>(executors);
        List<Job> contenders = new ArrayList<>(jobs);
        while (!open.isEmpty() && !contenders.isEmpty()) {
            Job job = Collections.min(contenders, NEEDIEST_FIRST);
            Optional<RunningStage> next = job.nextStage();
            if (next.isEmpty()) {
                contenders.remove(job);
                continue;
            }
            RunningStage stage = next.get();
            Grant grant = stage.nextGrant();
            Optional<Executor> best =
                    open.stream().filter(executor -> executor.fits(grant)).min(bestFirst(job, stage));
            if (best.isPresent()) {
                job.start(stage, best.get(), ++turns);
            } else {
                // Let an executor drain for this task. Otherwise smaller ones would take each core as it came free.
                open.remove(Collections.max(open, Comparator.comparing(Executor::freeMemory)));
                contenders.remove(job);
            }
        }
    }

    /** Spreads the stage, then looks for data that is close at hand, then spreads the job. */
    private static Comparator<Executor> bestFirst(Job job, RunningStage stage) {
        return Comparator.comparingInt(stage::attemptsOn)
                .thenComparing(stage::hasTaskNear, Comparator.reverseOrder())
                .thenComparingInt(job::attemptsOn);
    }
}
