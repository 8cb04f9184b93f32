package dev.pintail.executor.task;

import dev.pintail.protocol.error.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt's wish to stop, and the ways to wake it from whatever it may be waiting for. */
final class Cancellation {
    private final List<Runnable> wakers = new ArrayList<>();
    private @Nullable Failure reason;

    /** Adds an action that must not block. If the attempt is cancelled already, the action runs now. */
    synchronized void onCancel(Runnable waker) {
        if (reason != null) {
            waker.run();
        } else {
            wakers.add(waker);
        }
    }

    /** The first reason stands. */
    synchronized void cancel(Failure why) {
        reason = Objects.requireNonNullElse(reason, why);
        wakers.forEach(Runnable::run);
        wakers.clear();
    }

    /** Says that the attempt waits for nothing more, and returns why it was cancelled, if it was. */
    synchronized Optional<Failure> end() {
        wakers.clear();
        return Optional.ofNullable(reason);
    }
}
