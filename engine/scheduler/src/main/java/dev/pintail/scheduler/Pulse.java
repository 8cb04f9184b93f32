package dev.pintail.scheduler;

import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The pings between the scheduler and one executor. Silence is counted in pings and not by the clock, so a scheduler
 * that was paused itself blames nobody.
 */
final class Pulse {
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final Context context;

    /** The reports that are due, each with the number of the last ping before its order. */
    private final Map<AttemptId, Long> owed = new LinkedHashMap<>();

    private @Nullable Instant nextPing;
    private long sent;
    private long answered;

    Pulse(Context context) {
        this.context = context;
    }

    void start() {
        // On the second, so that the scheduler wakes once for all executors.
        nextPing = context.after(INTERVAL).truncatedTo(ChronoUnit.SECONDS);
    }

    Optional<Instant> nextPing() {
        return Optional.ofNullable(nextPing);
    }

    boolean hasStopped() {
        return INTERVAL.multipliedBy(sent - answered)
                        .compareTo(context.timeouts().silence())
                >= 0;
    }

    ToExecutor.Ping ping() {
        start();
        return new ToExecutor.Ping(++sent);
    }

    void sent(ToExecutor order) {
        switch (order) {
            case ToExecutor.RunTask task -> owed.put(task.id(), sent);
            case ToExecutor.Spool spool -> owed.put(spool.id(), sent);
            default -> {}
        }
    }

    void answered(AttemptId attempt) {
        owed.remove(attempt);
    }

    /** Returns the attempts whose reports would have come before this answer, and so never will. */
    List<AttemptId> heard(FromExecutor.Pong pong) {
        answered = Math.clamp(pong.number(), answered, sent);
        Set<AttemptId> busy = Set.copyOf(pong.busyWith());
        return owed.entrySet().stream()
                .filter(report -> report.getValue() < pong.number() && !busy.contains(report.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
