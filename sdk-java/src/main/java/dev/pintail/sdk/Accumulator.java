package dev.pintail.sdk;

import dev.pintail.protocol.task.Tally;
import dev.pintail.sdk.steps.CurrentTask;
import java.io.Serializable;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A total that functions add to and that the program reads. A task's additions arrive when its job ends, and count once
 * however often the task was retried. A dataset that is computed twice adds twice.
 */
public abstract sealed class Accumulator implements Serializable permits LongAccumulator, DoubleAccumulator {
    private static final Tally NOTHING = new Tally(0, 0, 0);

    private final String id = UUID.randomUUID().toString();

    /** Absent from the copies that executors have. */
    private final transient @Nullable AtomicReference<Tally> total;

    Accumulator(Runner runner) {
        AtomicReference<Tally> sum = new AtomicReference<>(NOTHING);
        runner.onTally(id, added -> sum.accumulateAndGet(added, Tally::plus));
        total = sum;
    }

    /** How many values have been added. */
    public long count() {
        return total().get().count();
    }

    public void reset() {
        total().set(NOTHING);
    }

    final void tally(Tally added) {
        if (total == null) {
            CurrentTask.context("An accumulator").tally(id, added);
        } else {
            total.accumulateAndGet(added, Tally::plus);
        }
    }

    final AtomicReference<Tally> total() {
        if (total == null) {
            throw new IllegalStateException(
                    "A task can add to an accumulator, but only the program that made it can read it");
        }
        return total;
    }
}
