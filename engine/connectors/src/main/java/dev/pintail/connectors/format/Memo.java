package dev.pintail.connectors.format;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/** Remembers what was learned from file versions, within a sixteenth of the heap. Failures are not remembered. */
public final class Memo<K, V> {
    private final Cache<K, V> values;

    /** Takes an estimate of the bytes of heap that an entry holds. */
    public Memo(ToLongBiFunction<K, V> heapBytes) {
        values = CacheBuilder.newBuilder()
                .concurrencyLevel(1)
                .maximumWeight(Runtime.getRuntime().maxMemory() / 16)
                .<K, V>weigher((key, value) -> Math.clamp(heapBytes.applyAsLong(key, value), 1, Integer.MAX_VALUE))
                .build();
    }

    /** Each caller that finds no value computes its own, so that one job's cancellation never fails another. */
    public V of(K key, Supplier<V> compute) {
        V value = values.getIfPresent(key);
        if (value == null) {
            value = compute.get();
            values.put(key, value);
        }
        return value;
    }
}
