package dev.pintail.scheduler;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The executors that have room for a stage's tasks during one round of placement, best first. They are ranked once, so
 * the cost of placing a task hardly grows with their number.
 */
final class Candidates {
    /** The lower rank is the better, and then the older executor. */
    @SuppressWarnings("ArrayRecordComponent") // Candidates are only ever ordered, never tested for equality.
    private record Candidate(Executor executor, int age, long[] rank) {}

    private final Job job;
    private final StageRun stage;
    private final Predicate<Executor> isSpare;
    private final List<Executor> eligible;
    private final Queue<Candidate> ranked = new PriorityQueue<>(
            Comparator.comparing(Candidate::rank, Arrays::compare).thenComparingInt(Candidate::age));

    /** The stage is the job's next. */
    Candidates(Job job, StageRun stage, List<Executor> ready, Predicate<Executor> isSpare) {
        this.job = job;
        this.stage = stage;
        this.isSpare = isSpare;
        this.eligible = job.wants().eligible(ready);
        for (int age = 0; age < eligible.size(); age++) {
            Executor executor = eligible.get(age);
            if (executor.room().fits(stage.demand())) {
                ranked.add(new Candidate(executor, age, rank(executor)));
            }
        }
    }

    /** With room or without. */
    List<Executor> eligible() {
        return eligible;
    }

    /** The best that still has room. One that has changed since it was ranked takes its new place when its turn comes. */
    Optional<Executor> best(Set<Executor> reserved) {
        while (!ranked.isEmpty()) {
            Candidate first = ranked.remove();
            Executor executor = first.executor();
            if (executor.room().fits(stage.demand()) && !reserved.contains(executor)) {
                ranked.add(new Candidate(executor, first.age(), rank(executor)));
                if (ranked.element().executor().equals(executor)) {
                    return Optional.of(executor);
                }
            }
        }
        return Optional.empty();
    }

    /** A job that asked for its executors is spread over them. Others are packed, so that executors empty and go. */
    private long[] rank(Executor executor) {
        int straggling = stage.hasStragglerOn(executor) ? 1 : 0;
        int far = stage.hasTaskNear(executor) ? 0 : 1;
        return job.wants().isExact()
                ? new long[] {straggling, stage.attemptsOn(executor), far, job.attemptsOn(executor)}
                : new long[] {
                    straggling,
                    isSpare.test(executor) ? 1 : 0,
                    executor.size().memory().bytes(),
                    far,
                    executor.room().freeSlots()
                };
    }
}
