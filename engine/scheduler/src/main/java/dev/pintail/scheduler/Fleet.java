package dev.pintail.scheduler;

import dev.pintail.protocol.cluster.ExecutorStatus.State;
import dev.pintail.protocol.task.ExecutorSize;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The executors that have been started and have not yet exited, oldest first. */
final class Fleet {
    private final Map<String, Executor> executors = new LinkedHashMap<>();
    private final Context context;
    private long started;

    Fleet(Context context) {
        this.context = context;
    }

    void start(Kind kind, String reason) {
        String id = "executor-" + ++started;
        executors.put(id, new Executor(id, kind, reason, context));
    }

    void remove(Executor executor) {
        executors.remove(executor.id());
    }

    Optional<Executor> find(String id) {
        return Optional.ofNullable(executors.get(id));
    }

    Collection<Executor> all() {
        return executors.values();
    }

    List<Executor> in(State state) {
        return all().stream().filter(executor -> executor.is(state)).toList();
    }

    /** Those that are leaving, or have a deadline that has come. The rest need nothing done. */
    List<Executor> unsteady() {
        return all().stream()
                .filter(executor -> !executor.isActive() || context.hasCome(executor.nextDeadline()))
                .toList();
    }

    /** What the executors that pass a test have together. */
    ExecutorSize total(Predicate<Executor> test) {
        return all().stream().filter(test).map(Executor::size).reduce(ExecutorSize.NOTHING, ExecutorSize::plus);
    }

    /** Whether a running attempt was told to read a shuffle from this address. */
    boolean isBeingRead(String address) {
        return all().stream()
                .flatMap(executor -> executor.room().attempts().stream())
                .anyMatch(attempt -> attempt.readsFrom(address));
    }
}
