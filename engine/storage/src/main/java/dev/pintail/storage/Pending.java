package dev.pintail.storage;

import dev.pintail.protocol.error.PintailException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Work that is done once, when its result is asked for or else ahead of that. Only whoever asks learns of a failure. */
public final class Pending<T> {
    private final FutureTask<T> work;

    public Pending(Supplier<T> work) {
        this.work = new FutureTask<>(work::get);
    }

    /** Does several side by side, and waits for them all. */
    public static void together(List<? extends Pending<?>> all) {
        Parallel.forEach(List.<Pending<?>>copyOf(all), pending -> pending.work.run());
    }

    /** Returns what the work returned, or fails as it did. */
    public T result() {
        work.run();
        if (work.state() == FutureTask.State.FAILED && work.exceptionNow() instanceof PintailException failure) {
            throw failure;
        }
        return Parallel.await(work);
    }
}
