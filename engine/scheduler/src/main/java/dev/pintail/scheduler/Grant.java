package dev.pintail.scheduler;

import dev.pintail.protocol.type.DataSize;

/** What is set aside for an attempt. One with no slots is in the express lane. */
record Grant(int slots, DataSize memory) {
    int cores() {
        return Math.max(1, slots);
    }

    boolean isExpress() {
        return slots == 0;
    }
}
