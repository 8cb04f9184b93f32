package dev.pintail.sdk;

import dev.pintail.protocol.task.Tally;

/** A sum of floating-point numbers. */
public final class DoubleAccumulator extends Accumulator {
    private DoubleAccumulator(Runner runner) {
        super(runner);
    }

    static DoubleAccumulator create(Runner runner) {
        return new DoubleAccumulator(runner);
    }

    public void add(double value) {
        tally(new Tally(1, 0, value));
    }

    /** The sum. */
    public double value() {
        return total().get().reals();
    }

    /** The mean, which is NaN if nothing has been added. */
    public double avg() {
        Tally sum = total().get();
        return sum.reals() / sum.count();
    }
}
