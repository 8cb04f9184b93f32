package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/** Decides whose task starts next, and on which executor. */
final class PlacementPolicy {
    private static final Comparator<Job> NEEDIEST_FIRST =
            Comparator.comparingLong(Job::memoryInUse).thenComparingLong(Job::turn);

    private final Predicate<Executor> isSpare;

    /** Takes a test for the executors that should be left to empty. */
    PlacementPolicy(Predicate<Executor> isSpare) {
        this.isSpare = isSpare;
    }

    /** Starts tasks until no more fit. Each goes to the job that has the least memory; equals queue. */
    void place(List<Job> jobs, List<Executor> ready) {
        Set<Executor> reserved = new HashSet<>();
        Queue<Job> contenders = new PriorityQueue<>(NEEDIEST_FIRST);
        contenders.addAll(jobs);
        while (!contenders.isEmpty()) {
            Job job = contenders.remove();
            if (job.nextStage()
                    .filter(stage -> place(job, stage, ready, reserved))
                    .isPresent()) {
                contenders.add(job);
            }
        }
    }

    private boolean place(Job job, StageRun stage, List<Executor> ready, Set<Executor> reserved) {
        Demand demand = stage.demand();
        List<Executor> eligible = job.wants().eligible(ready);
        List<Executor> open = eligible.stream()
                .filter(executor -> !reserved.contains(executor))
                .toList();
        Optional<Executor> best =
                open.stream().filter(executor -> executor.room().fits(demand)).min(bestFirst(job, stage));
        if (best.isPresent()) {
            job.start(stage, best.get(), best.get().room().grant(demand));
            return true;
        }
        // Let an executor empty for this task. Otherwise smaller ones would take each slot as it came free.
        open.stream()
                .max(Comparator.comparingInt(executor -> executor.room().freeSlots()))
                .ifPresent(reserved::add);
        if (job.memoryInUse() == 0 && stage.looksShort()) {
            placeExpress(
                    job, stage, job.wants().isExact() ? eligible : job.wants().ofTenant(ready));
        }
        return false;
    }

    private void placeExpress(Job job, StageRun stage, List<Executor> executors) {
        for (Executor executor : executors) {
            Optional<Grant> grant = executor.room().expressGrant(stage.demand());
            if (grant.isPresent()) {
                job.start(stage, executor, grant.get());
                return;
            }
        }
    }

    /** A job that asked for its executors is spread over them. Others are packed, so that executors empty and go. */
    private Comparator<Executor> bestFirst(Job job, StageRun stage) {
        Comparator<Executor> nearest = Comparator.comparing(stage::hasTaskNear, Comparator.reverseOrder());
        Comparator<Executor> fittest = job.wants().isExact()
                ? Comparator.comparingInt(stage::attemptsOn)
                        .thenComparing(nearest)
                        .thenComparingInt(job::attemptsOn)
                : Comparator.comparing(isSpare::test)
                        .thenComparingLong(executor -> executor.size().memory().bytes())
                        .thenComparing(nearest)
                        .thenComparingInt(executor -> executor.room().freeSlots());
        return Comparator.comparing(stage::hasStragglerOn).thenComparing(fittest);
    }
}
