package dev.pintail.scheduler;

import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The attempts that run on one executor, and what they leave free. */
final class Room {
    private final Slots slots;
    private final Map<AttemptId, Attempt> attempts = new LinkedHashMap<>();
    private final Set<Lane> lanes = new LinkedHashSet<>();
    private int freeSlots;
    private boolean expressTaken;

    Room(ExecutorSize size) {
        this.slots = Slots.of(size);
        this.freeSlots = slots.count();
    }

    Collection<Attempt> attempts() {
        return attempts.values();
    }

    Collection<Lane> lanes() {
        return lanes;
    }

    Optional<Attempt> find(AttemptId id) {
        return Optional.ofNullable(attempts.get(id));
    }

    int freeSlots() {
        return freeSlots;
    }

    DataSize granted() {
        return lanes.stream().map(lane -> lane.grant().memory()).reduce(DataSize.ZERO, DataSize::plus);
    }

    boolean fits(Demand demand) {
        return freeSlots > 0 && slots.needed(demand) <= freeSlots;
    }

    boolean suffices(Grant grant, Demand demand) {
        return slots.needed(demand) <= grant.slots();
    }

    /** What a task that fits would get. */
    Grant grant(Demand demand) {
        return slots.grant(Math.min(slots.wanted(demand), freeSlots));
    }

    Optional<Grant> expressGrant(Demand demand) {
        return slots.express()
                .filter(lane -> !expressTaken && !demand.memory().exceeds(lane))
                .map(lane -> new Grant(0, lane));
    }

    void enter(Attempt attempt) {
        attempts.put(attempt.id(), attempt);
        attempt.lane().join(attempt);
        if (lanes.add(attempt.lane())) {
            freeSlots -= attempt.grant().slots();
            expressTaken |= attempt.grant().isExpress();
        }
    }

    void leave(Attempt attempt) {
        attempts.remove(attempt.id());
        attempt.lane().leave(attempt);
        if (attempt.lane().first().isEmpty()) {
            lanes.remove(attempt.lane());
            freeSlots += attempt.grant().slots();
            expressTaken &= !attempt.grant().isExpress();
        }
    }
}
