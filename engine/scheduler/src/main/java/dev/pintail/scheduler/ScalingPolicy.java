package dev.pintail.scheduler;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts the executors that jobs want, keeps them a while for the next job, and then scales to zero. */
final class ScalingPolicy {
    private final Fleet fleet;
    private final Timeouts timeouts;
    private @Nullable Instant idleDeadline;

    ScalingPolicy(Fleet fleet, Timeouts timeouts) {
        this.fleet = fleet;
        this.timeouts = timeouts;
    }

    /** Moves the fleet towards the allocation. An executor's memory is taken until it has exited. */
    void provide(Allocation allocation, Instant now) {
        idleDeadline = null;
        List<Executor> inTheWay = fleet.all().stream()
                .filter(executor -> !executor.allocation().equals(allocation))
                .toList();
        inTheWay.forEach(Executor::stop);
        while (inTheWay.isEmpty() && fleet.all().size() < allocation.executors()) {
            fleet.start(allocation, now.plus(timeouts.start()));
        }
    }

    /** Notes that no job wants executors. */
    void idle(Instant now) {
        if (fleet.all().stream().allMatch(Executor::isStopping)) {
            idleDeadline = null;
        } else if (idleDeadline == null) {
            idleDeadline = now.plus(timeouts.idle());
        } else if (!now.isBefore(idleDeadline)) {
            fleet.all().forEach(Executor::stop);
            idleDeadline = null;
        }
    }

    Optional<Instant> idleDeadline() {
        return Optional.ofNullable(idleDeadline);
    }
}
