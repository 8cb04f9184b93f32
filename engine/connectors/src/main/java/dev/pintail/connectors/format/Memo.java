package dev.pintail.connectors.format;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.util.function.Supplier;
import java.util.function.ToLongBiFunction;

/**
 * Remembers what was learned from file versions. Failures are not remembered. No memo sees another's entries, but all
 * share an eighth of the heap, however many tenants have their own.
 */
public final class Memo<K, V> {
    private static final Cache<Key, Entry> ENTRIES = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(Runtime.getRuntime().maxMemory() / 8)
            .<Key, Entry>weigher((_, entry) -> entry.heapBytes())
            .build();

    private final ToLongBiFunction<K, V> heapBytes;

    /** Takes an estimate of the bytes of heap that an entry holds. */
    public Memo(ToLongBiFunction<K, V> heapBytes) {
        this.heapBytes = heapBytes;
    }

    /** Each caller that finds no value computes its own, so that one job's cancellation never fails another. */
    @SuppressWarnings("unchecked") // Only this method makes entries under this memo.
    public V of(K key, Supplier<V> compute) {
        Key own = new Key(this, key);
        Entry known = ENTRIES.getIfPresent(own);
        if (known != null) {
            return (V) known.value();
        }
        V value = compute.get();
        ENTRIES.put(own, new Entry(value, Math.clamp(heapBytes.applyAsLong(key, value), 1, Integer.MAX_VALUE)));
        return value;
    }

    private record Key(Memo<?, ?> memo, Object key) {}

    private record Entry(Object value, int heapBytes) {}
}
