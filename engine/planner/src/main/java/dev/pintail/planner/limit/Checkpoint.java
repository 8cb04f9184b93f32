package dev.pintail.planner.limit;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;

/**
 * Where planning heeds an interrupt. No thread can be stopped from outside, so the few small methods that every pass
 * calls all the time, such as those that look up a type or a width, each pass one.
 */
public final class Checkpoint {
    private Checkpoint() {}

    /** Throws {@code CANCELLED} if this thread has been interrupted. */
    public static void pass() {
        if (Thread.currentThread().isInterrupted()) {
            throw new PintailException(ErrorCode.CANCELLED, "The job ended while it was being planned");
        }
    }
}
