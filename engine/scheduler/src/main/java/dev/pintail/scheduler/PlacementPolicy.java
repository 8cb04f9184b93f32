package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        Map<StageRun, Candidates> candidates = new HashMap<>();
        Queue<Job> contenders = new PriorityQueue<>(NEEDIEST_FIRST);
        contenders.addAll(jobs);
        while (!contenders.isEmpty()) {
            Job job = contenders.remove();
            Optional<StageRun> next = job.nextStage();
            if (next.isPresent()
                    && place(
                            job,
                            next.get(),
                            candidates.computeIfAbsent(next.get(), stage -> new Candidates(job, stage, ready, isSpare)),
                            ready,
                            reserved)) {
                contenders.add(job);
            }
        }
        lineUp(jobs, candidates);
    }

    /** A lane that is kept full never comes free, so this is only for a job that no other is waiting behind. */
    private static void lineUp(List<Job> jobs, Map<StageRun, Candidates> candidates) {
        List<Job> waiting =
                jobs.stream().filter(job -> job.nextStage().isPresent()).toList();
        if (waiting.size() == 1) {
            Job job = waiting.getFirst();
            job.nextStage()
                    .filter(StageRun::mayLineUp)
                    .ifPresent(stage -> job.lineUp(
                            stage, Objects.requireNonNull(candidates.get(stage)).eligible()));
        }
    }

    private boolean place(
            Job job, StageRun stage, Candidates candidates, List<Executor> ready, Set<Executor> reserved) {
        Demand demand = stage.demand();
        List<Executor> eligible = candidates.eligible();
        Optional<Executor> best = candidates.best(reserved);
        if (best.isPresent()) {
            job.start(stage, best.get(), best.get().room().grant(demand));
            return true;
        }
        // Let an executor empty for this task. Otherwise smaller ones would take each slot as it came free.
        eligible.stream()
                .filter(executor -> !reserved.contains(executor))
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
}
