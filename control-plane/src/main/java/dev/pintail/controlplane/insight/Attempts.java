package dev.pintail.controlplane.insight;

import dev.pintail.controlplane.store.PlacedAttempt;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The attempts of a job that are running, and those that have yet to be saved. The rest are only in the store. */
final class Attempts {

    /** Reached only if the store cannot be written for a long time. Later attempts then count only in the totals. */
    private static final int MOST_UNSAVED = 100_000;

    private final Map<AttemptId, Integer> runningSlots = new HashMap<>();
    private final Map<String, BitSet> busySlots = new HashMap<>();
    private final Map<AttemptId, PlacedAttempt> unsaved = new LinkedHashMap<>();
    private final ActivitySieve sieve = new ActivitySieve();

    /** What a report says of its attempt. */
    enum Step {
        STARTED,
        ENDED,
        /** It had succeeded, and its output has gone. */
        LOST
    }

    Step take(AttemptStatus attempt) {
        if (attempt.ended() == null) {
            BitSet busy = busySlots.computeIfAbsent(attempt.executor(), _ -> new BitSet());
            int slot = busy.nextClearBit(0);
            busy.set(slot);
            runningSlots.put(attempt.id(), slot);
            keep(attempt, slot, List.of());
            return Step.STARTED;
        }
        Integer slot = runningSlots.remove(attempt.id());
        if (slot == null) {
            // If the earlier report has been saved, the store keeps the slot and the activities that it has.
            PlacedAttempt earlier = unsaved.get(attempt.id());
            keep(
                    attempt,
                    earlier == null ? 0 : earlier.slot(),
                    earlier == null ? List.of() : earlier.status().activities());
            return Step.LOST;
        }
        busySlots.computeIfPresent(attempt.executor(), (_, busy) -> {
            busy.clear(slot);
            return busy.isEmpty() ? null : busy;
        });
        keep(attempt, slot, attempt.activities().stream().filter(sieve::admit).toList());
        return Step.ENDED;
    }

    List<PlacedAttempt> unsaved() {
        return List.copyOf(unsaved.values());
    }

    /** Lets go of an attempt, unless it has changed since. */
    void saved(PlacedAttempt attempt) {
        unsaved.remove(attempt.status().id(), attempt);
    }

    private void keep(AttemptStatus attempt, int slot, List<Activity> activities) {
        if (unsaved.size() < MOST_UNSAVED || unsaved.containsKey(attempt.id())) {
            AttemptStatus kept = new AttemptStatus(
                    attempt.id(),
                    attempt.executor(),
                    attempt.cores(),
                    attempt.memory(),
                    attempt.started(),
                    attempt.ended(),
                    attempt.rows(),
                    attempt.metrics(),
                    activities,
                    attempt.failure());
            PlacedAttempt earlier = unsaved.get(attempt.id());
            int reported = Math.max(attempt.activities().size(), earlier == null ? 0 : earlier.reported());
            unsaved.put(attempt.id(), new PlacedAttempt(kept, slot, reported));
        }
    }
}
