package dev.pintail.sdk.steps;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A key and a value, as steps know them. */
public interface Keyed<K extends @Nullable Object, V extends @Nullable Object> {
    K key();

    V value();

    /** Makes the class of pair that the next function expects. */
    @FunctionalInterface
    interface Maker<K extends @Nullable Object, V extends @Nullable Object, P> extends Serializable {
        P make(K key, V value);
    }
}
