package dev.pintail.scheduler;

import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The executors that have been started and have not yet exited. */
final class Fleet {
    private final Map<String, Executor> executors = new LinkedHashMap<>();
    private final Consumer<Command> commands;
    private long started;

    Fleet(Consumer<Command> commands) {
        this.commands = commands;
    }

    void start(Allocation allocation, Instant deadline) {
        String id = "executor-" + ++started;
        executors.put(id, new Executor(id, allocation, deadline, commands));
        commands.accept(new Command.StartExecutor(id, allocation.size()));
    }

    void remove(Executor executor) {
        executors.remove(executor.id());
        executor.exited();
    }

    Optional<Executor> find(String id) {
        return Optional.ofNullable(executors.get(id));
    }

    Collection<Executor> all() {
        return executors.values();
    }

    List<Executor> starting() {
        return all().stream().filter(Executor::isStarting).toList();
    }

    /** Whether the fleet is exactly this allocation, and all of it takes tasks. */
    boolean isReady(Allocation allocation) {
        return executors.size() == allocation.executors()
                && all().stream()
                        .allMatch(executor ->
                                executor.isReady() && executor.allocation().equals(allocation));
    }
}
