package dev.pintail.sdk.function;

import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes any number of values from one. They are read one at a time, so they need not fit in memory together. */
@FunctionalInterface
public interface FlatMapFunction<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    Iterator<R> call(T value) throws Exception;
}
