package dev.pintail.sdk.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a value from nothing. */
@FunctionalInterface
public interface Function0<R extends @Nullable Object> extends Serializable {
    R call() throws Exception;
}
