package dev.pintail.sdk.steps;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Drives a flow's elements into a {@link Receiver}. Since it can pause after any element, the one loop serves both a
 * plain run to the end and an iterator that the user's code pulls on.
 */
@FunctionalInterface
interface Pump {
    /** Pushes elements, and returns false if the receiver paused it, or true, however often it is called, at the end. */
    boolean run();

    /** A pump that makes one push, the first time that it runs. */
    static Pump once(BooleanSupplier push) {
        AtomicBoolean done = new AtomicBoolean();
        return () -> done.getAndSet(true) || push.getAsBoolean();
    }
}
