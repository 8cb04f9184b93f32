package dev.pintail.sdk;

import dev.pintail.protocol.task.Tally;

/** A sum of integers. */
public final class LongAccumulator extends Accumulator {
    private LongAccumulator(Runner runner) {
        super(runner);
    }

    static LongAccumulator create(Runner runner) {
        return new LongAccumulator(runner);
    }

    public void add(long value) {
        tally(new Tally(1, value, 0));
    }

    /** The sum. */
    public long value() {
        return total().get().integers();
    }

    /** The mean, which is NaN if nothing has been added. */
    public double avg() {
        Tally sum = total().get();
        return (double) sum.integers() / sum.count();
    }
}
