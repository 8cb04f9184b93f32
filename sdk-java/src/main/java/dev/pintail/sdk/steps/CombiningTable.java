package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.function.Function2;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

import dev.pintail.sdk.function.Function;

/** A state for each key, in a hash table with open addressing that knows roughly how much memory it fills. */
final class CombiningTable<K extends @Nullable Object, V extends @Nullable Object, S extends @Nullable Object> {
    private static final int FIRST_SLOTS = 1 << 8;
    private static final int MOST_KEYS = 1 << 27;
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    /** Entries are measured each time that the number of values has grown by this fraction. */
    private static final int SAMPLE_SPACING = 16;

    /** How many samples the mean size of an entry mostly depends on. */
    private static final int SAMPLE_MEMORY = 8;

    private final Function<V, S> start;
    private final Function2<S, V, S> add;
    private final DataSize memory;
    private final HeapSize heapSize = new HeapSize();

    /** Odd, or zero in an empty slot. Their top bits choose the slot. */
    private int[] hashes = new int[FIRST_SLOTS];

    /** Each slot's key and then its state, so that both are in one line of the cache. */
    private @Nullable Object[] entries = new Object[2 * FIRST_SLOTS];

    private int keys;
    private long values;
    private long nextSample = 1;
    private double entrySize;
    private long keysThatFit = 1;

    CombiningTable(Function<V, S> start, Function2<S, V, S> add, DataSize memory) {
        this.start = start;
        this.add = add;
        this.memory = memory;
    }

    /** Folds a value into its key's state. It throws whatever the user's code does. */
    void add(K key, V value) throws Exception {
        int hash = (Objects.hashCode(key) * GOLDEN_RATIO) | 1;
        int[] known = hashes;
        int mask = known.length - 1;
        int slot = hash >>> Integer.numberOfLeadingZeros(mask);
        while (known[slot] != 0 && (known[slot] != hash || !Objects.equals(key, entries[2 * slot]))) {
            slot = (slot + 1) & mask;
        }
        S state;
        if (known[slot] == 0) {
            state = start.call(value);
            known[slot] = hash;
            entries[2 * slot] = key;
            keys++;
        } else {
            state = add.call(entry(2 * slot + 1), value);
        }
        entries[2 * slot + 1] = state;
        if (++values == nextSample) {
            sample(key, state);
        }
        if (keys > mask / 2) {
            grow();
        }
    }

    boolean isFull() {
        return keys >= keysThatFit;
    }

    /** The share of the values that were folded into an existing state. */
    double saving() {
        return 1 - (double) keys / values;
    }

    /** Each key with its state. The table must not change meanwhile. */
    <P> Iterator<P> contents(Keyed.Maker<K, S, P> maker) {
        return IntStream.range(0, hashes.length)
                .filter(slot -> hashes[slot] != 0)
                .mapToObj(slot -> maker.make(entry(2 * slot), entry(2 * slot + 1)))
                .iterator();
    }

    /** The entry that was just added to is the likeliest to be large, so a state that grows is seen to. */
    private void sample(K key, S state) {
        long size = heapSize.of(key) + heapSize.of(state);
        entrySize += (size - entrySize) / Math.min(values, SAMPLE_MEMORY);
        keysThatFit = (long) Math.min(MOST_KEYS, memory.bytes() / entrySize);
        nextSample = values + 1 + values / SAMPLE_SPACING;
    }

    private void grow() {
        int[] oldHashes = hashes;
        @Nullable Object[] oldEntries = entries;
        hashes = new int[2 * oldHashes.length];
        entries = new Object[2 * oldEntries.length];
        int mask = hashes.length - 1;
        for (int old = 0; old < oldHashes.length; old++) {
            if (oldHashes[old] != 0) {
                int slot = oldHashes[old] >>> Integer.numberOfLeadingZeros(mask);
                while (hashes[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                hashes[slot] = oldHashes[old];
                entries[2 * slot] = oldEntries[2 * old];
                entries[2 * slot + 1] = oldEntries[2 * old + 1];
            }
        }
    }

    // Keys are at even positions and states at odd ones, and either is null only if its type allows.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    private <E extends @Nullable Object> E entry(int position) {
        return (E) entries[position];
    }
}
