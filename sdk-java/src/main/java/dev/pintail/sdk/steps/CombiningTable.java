package dev.pintail.sdk.steps;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.function.Function;
import dev.pintail.sdk.function.Function2;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A state for each key, in a hash table that knows roughly how much memory it fills. A large table's time goes on misses of
 * the processor's cache, so a slot holds enough that a short key with a numeric state needs no other memory, and values
 * wait in small groups so that their misses can overlap.
 */
final class CombiningTable<K extends @Nullable Object, V extends @Nullable Object, S extends @Nullable Object> {
    private static final int FIRST_SLOTS = 1 << 8;
    private static final int MOST_KEYS = 1 << 27;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** What the arrays take for each key, while a table that has just grown is a quarter full. */
    private static final int SLOTS_SIZE = 4 * 2 * (Long.BYTES + Integer.BYTES);

    /** Entries are measured each time that the number of values has grown by this fraction. */
    private static final int SAMPLE_SPACING = 16;

    /** How many samples the mean size of an entry mostly depends on. */
    private static final int SAMPLE_MEMORY = 8;

    /** A table with fewer keys stays in the processor's cache. */
    private static final int CACHED_KEYS = 1 << 12;

    private static final int MOST_WAITING = 64;

    private final Function<V, S> start;
    private final Function2<S, V, S> add;
    private final DataSize memory;
    private final HeapSize heapSize = new HeapSize();

    /** At each even position a key's fingerprint, or zero, and after it the bits of its state. */
    private long[] slots = new long[2 * FIRST_SLOTS];

    /** At the same positions the key, and then its state if that is boxed. */
    private @Nullable Object[] objects = new Object[2 * FIRST_SLOTS];

    private final long[] waitingFingerprints = new long[MOST_WAITING];
    private final @Nullable Object[] waitingObjects = new Object[2 * MOST_WAITING];
    private int waiting;

    /** Whether values become states as they are. Otherwise the user may reuse one, and it cannot wait. */
    private boolean keepsValues;

    @SuppressWarnings("UnusedVariable") // It keeps the JIT from dropping the loads that fill the cache.
    private long fetched;

    private Unboxing unboxing = Unboxing.LONGS;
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

    /** Folds a value into its key's state, now or when the table settles. It throws whatever the user's code does. */
    void add(K key, V value) throws Exception {
        long fingerprint = Fingerprints.of(key);
        if (keys < CACHED_KEYS || !keepsValues) {
            fold(fingerprint, key, value);
            return;
        }
        waitingFingerprints[waiting] = fingerprint;
        waitingObjects[2 * waiting] = key;
        waitingObjects[2 * waiting + 1] = value;
        if (++waiting == MOST_WAITING) {
            settle();
        }
    }

    /** Folds in the values that wait, in their order. */
    void settle() throws Exception {
        prefetch();
        for (int i = 0; i < waiting; i++) {
            fold(waitingFingerprints[i], cast(waitingObjects[2 * i]), cast(waitingObjects[2 * i + 1]));
        }
        waiting = 0;
    }

    /** Reads what the waiting values will need. No turn of a loop depends on another, so the processor overlaps them. */
    private void prefetch() {
        long sum = 0;
        for (int i = 0; i < waiting; i++) {
            sum += slots[home(waitingFingerprints[i])];
        }
        for (int i = 0; i < waiting; i++) {
            int at = home(waitingFingerprints[i]);
            at = slots[at] == waitingFingerprints[i] ? at : after(at);
            if (!Fingerprints.isExact(waitingFingerprints[i]) || slots[at + 1] == Unboxing.BOXED) {
                sum += touch(objects[at]) + touch(objects[at + 1]);
            }
        }
        fetched = sum;
    }

    private static int touch(@Nullable Object value) {
        return value instanceof String text ? text.length() : 0;
    }

    @SuppressWarnings("ReferenceEquality") // It matters whether the very object is kept.
    private void fold(long fingerprint, K key, V value) throws Exception {
        int at = home(fingerprint);
        while (slots[at] != 0
                && (slots[at] != fingerprint
                        || !(Fingerprints.isExact(fingerprint) || Objects.equals(key, objects[at])))) {
            at = after(at);
        }
        if (slots[at] == 0) {
            S state = start.call(value);
            keepsValues = keys == 0 ? state == value : keepsValues;
            insert(at, fingerprint, key, state);
        } else {
            store(at, add.call(state(at), value));
            count(at);
        }
    }

    boolean isFull() {
        return keys >= keysThatFit;
    }

    /** The share of the values that were folded into an existing state. */
    double saving() {
        return 1 - (double) keys / values;
    }

    /** Each key with its state. The table must have settled, and must not change meanwhile. */
    <P> Iterator<P> contents(Keyed.Maker<K, S, P> maker) {
        return IntStream.range(0, slots.length / 2)
                .filter(slot -> slots[2 * slot] != 0)
                .mapToObj(slot -> maker.make(cast(objects[2 * slot]), state(2 * slot)))
                .iterator();
    }

    private int home(long fingerprint) {
        long mixed = fingerprint * GOLDEN_RATIO;
        return (int) (((mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN_RATIO)
                        >>> Long.numberOfLeadingZeros(slots.length - 1L))
                & ~1;
    }

    private int after(int at) {
        return (at + 2) & (slots.length - 1);
    }

    private S state(int at) {
        long bits = slots[at + 1];
        return cast(bits == Unboxing.BOXED ? objects[at + 1] : unboxing.value(bits));
    }

    private void store(int at, S state) {
        long bits = unboxing.bits(state);
        slots[at + 1] = bits;
        if (bits == Unboxing.BOXED) {
            objects[at + 1] = state;
        }
    }

    private void insert(int at, long fingerprint, K key, S state) {
        if (keys++ == 0) {
            unboxing = Unboxing.suiting(state);
        }
        slots[at] = fingerprint;
        objects[at] = key;
        store(at, state);
        count(at);
        if (keys > slots.length / 4) {
            grow();
        }
    }

    private void count(int at) {
        if (++values == nextSample) {
            sample(at);
        }
    }

    /** The entry that was just added to is the likeliest to be large, so a state that grows is seen to. */
    private void sample(int at) {
        long size = SLOTS_SIZE + heapSize.of(objects[at]) + heapSize.of(objects[at + 1]);
        entrySize += (size - entrySize) / Math.min(values, SAMPLE_MEMORY);
        keysThatFit = (long) Math.min(MOST_KEYS, memory.bytes() / entrySize);
        nextSample = values + 1 + values / SAMPLE_SPACING;
    }

    private void grow() {
        long[] oldSlots = slots;
        @Nullable Object[] oldObjects = objects;
        slots = new long[2 * oldSlots.length];
        objects = new Object[slots.length];
        for (int old = 0; old < oldSlots.length; old += 2) {
            if (oldSlots[old] != 0) {
                int at = home(oldSlots[old]);
                while (slots[at] != 0) {
                    at = after(at);
                }
                slots[at] = oldSlots[old];
                slots[at + 1] = oldSlots[old + 1];
                objects[at] = oldObjects[old];
                objects[at + 1] = oldObjects[old + 1];
            }
        }
    }

    // Keys are at even positions and states at odd ones, and either is null only if its type allows.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    private static <E extends @Nullable Object> E cast(@Nullable Object value) {
        return (E) value;
    }
}
