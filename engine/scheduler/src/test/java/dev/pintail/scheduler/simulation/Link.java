package dev.pintail.scheduler.simulation;

import java.time.Duration;
import java.time.Instant;

/** One direction of an executor's stream. It keeps its order, but loses, holds up and repeats messages. */
final class Link {
    private final World world;
    private Instant last = Instant.EPOCH;
    private boolean cut;

    Link(World world) {
        this.world = world;
    }

    void send(Runnable arrival) {
        if (world.mishap(0.002)) {
            holdUntil(world.within(Duration.ofSeconds(8)));
        }
        if (!cut && !world.mishap(0.005)) {
            holdUntil(world.within(Duration.ofMillis(20)));
            world.at(last, arrival);
        }
    }

    /** A repeat may come at any later time. */
    void sendPerhapsTwice(Runnable arrival) {
        send(arrival);
        if (!cut && world.mishap(0.02)) {
            world.at(last.plusMillis(world.between(0, 5000)), arrival);
        }
    }

    void holdUntil(Instant time) {
        last = time.isAfter(last) ? time : last;
    }

    void cut() {
        cut = true;
    }
}
