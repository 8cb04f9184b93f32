package dev.pintail.sdk.steps;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A flow as an iterator, which computes each element only when it is asked for. */
final class Pulled<T extends @Nullable Object> implements Iterator<T> {
    private final Pump pump;
    private @Nullable T next;
    private boolean ready;
    private @Nullable RuntimeException failure;

    Pulled(Flow<T> flow, Task task) {
        pump = flow.open(task, element -> {
            next = element;
            ready = true;
            return false;
        });
    }

    @Override
    public boolean hasNext() {
        throwAnyFailure();
        try {
            return ready || !pump.run();
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    @SuppressWarnings("NullAway") // It is null only if the element is.
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The partition has no more elements");
        }
        T element = next;
        next = null;
        ready = false;
        return element;
    }

    /** The flow's failure passes through the code that pulls on it, which may neither hide it nor take the blame. */
    void throwAnyFailure() {
        if (failure != null) {
            throw failure;
        }
    }
}
