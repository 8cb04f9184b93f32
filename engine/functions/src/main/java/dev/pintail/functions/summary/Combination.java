package dev.pintail.functions.summary;

import java.util.List;
import java.util.function.Function;

/** A summary whose values are themselves states. */
record Combination(Function<List<?>, Object> combiner) implements Summary {
    @Override
    public Object gather(List<?> values) {
        return combiner.apply(values);
    }

    @Override
    public Object merge(List<?> states) {
        return combiner.apply(states);
    }
}
