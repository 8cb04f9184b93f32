package dev.pintail.scheduler;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** What every part of the scheduler shares: the time of the event in hand, and the commands that answer it. */
final class Context {
    private final Timeouts timeouts;
    private final List<Command> commands = new ArrayList<>();
    private final SequencedSet<Runnable> deferred = new LinkedHashSet<>();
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

    /** Has news told once, when the events in hand have been dealt with, however often it is deferred until then. */
    void defer(Runnable telling) {
        deferred.add(telling);
    }

    /** Tells what has been deferred now, because what is ordered next must come after it. */
    void catchUp() {
        while (!deferred.isEmpty()) {
            deferred.removeFirst().run();
        }
    }

    /** Handles some events, and returns what was ordered meanwhile. */
    List<Command> at(Instant time, Runnable handling) {
        now = time;
        handling.run();
        catchUp();
        List<Command> ordered = List.copyOf(commands);
        commands.clear();
        return ordered;
    }
}
