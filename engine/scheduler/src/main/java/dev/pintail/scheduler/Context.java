package dev.pintail.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every part of the scheduler shares: the time of the event in hand, and the commands that answer it. */
final class Context {
    private final Timeouts timeouts;
    private final List<Command> commands = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private long turns;

    Context(Timeouts timeouts) {
        this.timeouts = timeouts;
    }

    Timeouts timeouts() {
        return timeouts;
    }

    Instant now() {
        return now;
    }

    Instant after(Duration delay) {
        return now.plus(delay);
    }

    boolean hasCome(@Nullable Instant deadline) {
        return deadline != null && !now.isBefore(deadline);
    }

    /** A number above all that were given before, which orders what happens at one instant. */
    long nextTurn() {
        return ++turns;
    }

    void order(Command command) {
        commands.add(command);
    }

    /** Handles one event, and returns what was ordered meanwhile. */
    List<Command> at(Instant time, Runnable handling) {
        now = time;
        handling.run();
        List<Command> ordered = List.copyOf(commands);
        commands.clear();
        return ordered;
    }
}
