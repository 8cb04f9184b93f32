package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a value from three others. */
@FunctionalInterface
public interface Function3<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R call(A first, B second, C third) throws Exception;
}
