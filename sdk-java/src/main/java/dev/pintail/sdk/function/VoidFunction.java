package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Acts on a value. */
@FunctionalInterface
public interface VoidFunction<T extends @Nullable Object> extends Serializable {
    void call(T value) throws Exception;
}
