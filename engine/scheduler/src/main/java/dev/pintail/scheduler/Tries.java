package dev.pintail.scheduler;

import dev.pintail.protocol.task.AttemptId;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedCollection;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A stage's attempts: those that are running, and how many each task has had. */
final class Tries {
    /** Nothing waits for an abandoned attempt, so it is not worth an executor's other work unless it hangs. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final int[] startedByTask;
    private final int[] faultsByTask;
    private final int[] hopefulByTask;
    private final BitSet doubled = new BitSet();
    private final Map<String, Integer> startedByExecutor = new HashMap<>();

    /** Those that may yet win, oldest first. */
    private final SequencedMap<AttemptId, Attempt> hopeful = new LinkedHashMap<>();

    /** Those that cannot, and have yet to stop. */
    private final Map<AttemptId, Attempt> abandoned = new LinkedHashMap<>();

    private int linedUp;

    Tries(int tasks) {
        this.startedByTask = new int[tasks];
        this.faultsByTask = new int[tasks];
        this.hopefulByTask = new int[tasks];
    }

    SequencedCollection<Attempt> hopeful() {
        return hopeful.sequencedValues();
    }

    Stream<Attempt> all() {
        return Stream.concat(hopeful.values().stream(), abandoned.values().stream());
    }

    boolean isRunning(int task) {
        return hopefulByTask[task] > 0;
    }

    /** How many of the hopeful ones have yet to begin. */
    int linedUp() {
        return linedUp;
    }

    int runningTasks() {
        return Math.max(
                0,
                hopeful.size()
                        - linedUp
                        - doubled.stream()
                                .map(task -> Math.max(0, hopefulByTask[task] - 1))
                                .sum());
    }

    int started(int task) {
        return startedByTask[task];
    }

    int startedOn(Executor executor) {
        return startedByExecutor.getOrDefault(executor.id(), 0);
    }

    void start(Attempt attempt) {
        hopeful.put(attempt.id(), attempt);
        linedUp++;
        hopefulByTask[attempt.task()]++;
        startedByTask[attempt.task()]++;
        startedByExecutor.merge(attempt.executor().id(), 1, Integer::sum);
    }

    void begin(Attempt attempt, Instant now) {
        linedUp -= hopeful.containsKey(attempt.id()) ? 1 : 0;
        attempt.begin(now);
    }

    /** Asks back those that are lined up behind one that is taking long. They come back as cancelled. */
    void recall(Instant now) {
        for (Attempt attempt : hopeful.values()) {
            if (!attempt.hasBegun() && attempt.lane().isHeldUp(now)) {
                attempt.executor().cancel(attempt.id(), PATIENCE);
            }
        }
    }

    /** Says whether the attempt could have won. */
    boolean end(Attempt attempt) {
        abandoned.remove(attempt.id());
        boolean wasHopeful = hopeful.remove(attempt.id()) != null;
        hopefulByTask[attempt.task()] -= wasHopeful ? 1 : 0;
        linedUp -= wasHopeful && !attempt.hasBegun() ? 1 : 0;
        return wasHopeful;
    }

    /** Tells the attempts that pass a test to stop, without waiting for them. */
    void abandon(Predicate<Attempt> test) {
        for (Attempt attempt : hopeful.values().stream().filter(test).toList()) {
            end(attempt);
            abandoned.put(attempt.id(), attempt);
            attempt.executor().cancel(attempt.id(), PATIENCE);
        }
    }

    /** Whether the task has been given its one speculative attempt. */
    boolean isDoubled(int task) {
        return doubled.get(task);
    }

    boolean hasDoubledOn(Executor executor) {
        return !doubled.isEmpty()
                && executor.room().attempts().stream()
                        .anyMatch(attempt -> hopeful.containsKey(attempt.id()) && isDoubled(attempt.task()));
    }

    void markDoubled(int task) {
        doubled.set(task);
    }

    int countFault(int task) {
        return ++faultsByTask[task];
    }
}
