package dev.pintail.sdk;

import dev.pintail.sdk.steps.Keyed;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A key and a value, either of which may be null: the element of a {@link PairDataset}, and a key of two parts. */
public record Pair<K extends @Nullable Object, V extends @Nullable Object>(K key, V value)
        implements Keyed<K, V>, Serializable {
    public static <K extends @Nullable Object, V extends @Nullable Object> Pair<K, V> of(K key, V value) {
        return new Pair<>(key, value);
    }

    public Pair<V, K> swap() {
        return new Pair<>(value, key);
    }

    /** As Spark prints a tuple, such as {@code (a,1)}. */
    @Override
    public String toString() {
        return "(" + key + "," + value + ")";
    }
}
