package dev.pintail.scheduler;

import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the scheduler knows of one executor: where it is in its life, and what it runs. */
final class Executor {
    private enum Phase {
        STARTING,
        READY,
        STOPPING,
        EXITED
    }

    private final String id;
    private final Allocation allocation;
    private final Instant startDeadline;
    private final Consumer<Command> commands;
    private final Map<AttemptId, Attempt> attempts = new HashMap<>();
    private Phase phase = Phase.STARTING;
    private @Nullable String address;
    private int freeCores;
    private DataSize freeMemory;

    Executor(String id, Allocation allocation, Instant startDeadline, Consumer<Command> commands) {
        this.id = id;
        this.allocation = allocation;
        this.startDeadline = startDeadline;
        this.commands = commands;
        Grant whole = GrantPolicy.whole(allocation.size());
        this.freeCores = whole.cores();
        this.freeMemory = whole.memory();
    }

    String id() {
        return id;
    }

    /** The allocation that it was started for. */
    Allocation allocation() {
        return allocation;
    }

    Instant startDeadline() {
        return startDeadline;
    }

    /** Where it serves shuffles, known once it has been ready. */
    String address() {
        return Objects.requireNonNull(address);
    }

    DataSize freeMemory() {
        return freeMemory;
    }

    boolean isStarting() {
        return phase == Phase.STARTING;
    }

    boolean isReady() {
        return phase == Phase.READY;
    }

    boolean isStopping() {
        return phase == Phase.STOPPING;
    }

    boolean runs(AttemptId attempt) {
        return attempts.containsKey(attempt);
    }

    boolean fits(Grant grant) {
        return grant.cores() <= freeCores && !grant.memory().exceeds(freeMemory);
    }

    void ready(String flightAddress) {
        if (isStarting()) {
            phase = Phase.READY;
            address = flightAddress;
        }
    }

    void stop() {
        if (isStarting() || isReady()) {
            phase = Phase.STOPPING;
            commands.accept(new Command.StopExecutor(id));
        }
    }

    void exited() {
        phase = Phase.EXITED;
    }

    /** Drops the message if the executor is not ready: it either knows nothing yet or is about to forget everything. */
    void send(ToExecutor message) {
        if (isReady()) {
            commands.accept(new Command.Send(id, message));
        }
    }

    void begin(Attempt attempt) {
        attempts.put(attempt.id(), attempt);
        freeCores -= attempt.grant().cores();
        freeMemory = freeMemory.minus(attempt.grant().memory());
    }

    /** Takes back an attempt's grant. The result is empty if no such attempt runs here. */
    Optional<Attempt> end(AttemptId attemptId) {
        Attempt attempt = attempts.remove(attemptId);
        if (attempt != null) {
            freeCores += attempt.grant().cores();
            freeMemory = freeMemory.plus(attempt.grant().memory());
        }
        return Optional.ofNullable(attempt);
    }
}
