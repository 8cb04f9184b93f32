package dev.pintail.scheduler;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;

/** The tasks of a stage that wait, filed under the executor that each would best run on. */
final class TaskQueue {
    private final Map<Executor, Deque<Integer>> near = new LinkedHashMap<>();
    private final Deque<Integer> anywhere = new ArrayDeque<>();

    private final SequencedSet<Integer> retries = new LinkedHashSet<>();
    private int size;

    void add(int task, Optional<Executor> nearest) {
        size++;
        nearest.map(executor -> near.computeIfAbsent(executor, _ -> new ArrayDeque<>()))
                .orElse(anywhere)
                .add(task);
    }

    /** Retries come first, so that a job that is bound to fail does so early. */
    void addRetry(int task) {
        if (retries.add(task)) {
            size++;
        }
    }

    /** Takes back a retry, if it is still waiting. */
    void removeRetry(int task) {
        if (retries.remove(task)) {
            size--;
        }
    }

    int size() {
        return size;
    }

    boolean hasTaskNear(Executor executor) {
        return near.containsKey(executor);
    }

    /**
     * The best task for an executor. Rather than stay idle, it takes another's: first those of one that has left, and then
     * from whichever has the most.
     */
    int take(Executor executor) {
        size--;
        if (!retries.isEmpty()) {
            return retries.removeFirst();
        }
        if (hasTaskNear(executor)) {
            return takeNear(executor);
        }
        if (!anywhere.isEmpty()) {
            return anywhere.removeFirst();
        }
        Map.Entry<Executor, Deque<Integer>> busiest = Collections.max(
                near.entrySet(),
                Comparator.comparingInt(
                        tasks -> tasks.getKey().isActive() ? tasks.getValue().size() : Integer.MAX_VALUE));
        return takeNear(busiest.getKey());
    }

    private int takeNear(Executor executor) {
        Deque<Integer> tasks = Objects.requireNonNull(near.get(executor));
        if (tasks.size() == 1) {
            near.remove(executor);
        }
        return tasks.removeFirst();
    }
}
