package dev.pintail.executor.task;

import java.util.ArrayList;
import java.util.List;

/** One attempt's wish to stop, and the ways to wake it from whatever it may be waiting for. */
final class Cancellation {
    private final List<Runnable> wakers = new ArrayList<>();
    private boolean cancelled;

    /** Adds an action that must not block. If the attempt is cancelled already, the action runs now. */
    synchronized void onCancel(Runnable waker) {
        if (cancelled) {
            waker.run();
        } else {
            wakers.add(waker);
        }
    }

    synchronized void cancel() {
        cancelled = true;
        wakers.forEach(Runnable::run);
        wakers.clear();
    }

    /** Says that the attempt waits for nothing more, and returns whether it was cancelled. */
    synchronized boolean end() {
        wakers.clear();
        return cancelled;
    }
}
