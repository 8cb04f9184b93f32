package dev.pintail.sdk.function;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A comparator that can be sent to an executor, which one from {@link Comparator#comparing} usually cannot. */
@FunctionalInterface
public interface Ordering<T extends @Nullable Object> extends Comparator<T>, Serializable {
    /** Orders values by the natural order of a key. */
    static <T, K extends Comparable<? super K>> Ordering<T> by(Function<T, K> key) {
        return (left, right) -> {
            try {
                return key.call(left).compareTo(key.call(right));
            } catch (RuntimeException e) {
                throw e;
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        };
    }
}
