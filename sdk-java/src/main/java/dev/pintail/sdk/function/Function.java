package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a value from another. */
@FunctionalInterface
public interface Function<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    R call(T value) throws Exception;
}
