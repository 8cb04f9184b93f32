package dev.pintail.planner.limit;

import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A running total that is held to a limit. */
public final class Meter {
    private final Limit limit;
    private long total;

    public Meter(Limit limit) {
        this.limit = limit;
    }

    public void add(long amount) {
        total += amount;
        limit.check(total);
    }

    /** Takes a step one level further in. */
    public <T> T nested(Supplier<T> step) {
        add(1);
        T result = step.get();
        total--;
        return result;
    }

    /** Builds a whole whose size then counts in place of those of its parts, which were counted on the way. */
    public <T> T whole(Supplier<T> builder, ToIntFunction<T> size) {
        long before = total;
        T whole = builder.get();
        total = before;
        add(size.applyAsInt(whole));
        return whole;
    }
}
