package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a value from two others. */
@FunctionalInterface
public interface Function2<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    R call(A first, B second) throws Exception;
}
