package dev.pintail.executor;

import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.FromExecutor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Sends reports in order, a line each. While tasks are lined up, news of a success waits a moment for more, since a
 * message costs both sides more than such a task does.
 */
final class Outbox {
    private static final int MOST_HELD = 8;

    /** Keeps a message of several reports far below the limit on one. */
    private static final int MOST_HELD_CHARACTERS = 64 << 10;

    private static final Duration LONGEST_HOLD = Duration.ofMillis(10);

    private final Consumer<String> stream;
    private final BooleanSupplier hasLinedUpTasks;
    private final List<String> held = new ArrayList<>();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("outbox").daemon().factory());
    private boolean flushIsDue;

    Outbox(Consumer<String> stream, BooleanSupplier hasLinedUpTasks) {
        this.stream = stream;
        this.hasLinedUpTasks = hasLinedUpTasks;
    }

    void send(FromExecutor report) {
        String line = Json.write(report);
        boolean mayWait = report instanceof FromExecutor.TaskSucceeded
                && line.length() <= MOST_HELD_CHARACTERS
                && hasLinedUpTasks.getAsBoolean();
        synchronized (this) {
            held.add(line);
            if (!mayWait || held.size() == MOST_HELD) {
                flush();
            } else if (!flushIsDue) {
                flushIsDue = true;
                var _ = timer.schedule(this::flushLate, LONGEST_HOLD.toMillis(), TimeUnit.MILLISECONDS);
            }
        }
    }

    private synchronized void flushLate() {
        flushIsDue = false;
        flush();
    }

    private void flush() {
        if (!held.isEmpty()) {
            stream.accept(String.join("\n", held));
            held.clear();
        }
    }
}
