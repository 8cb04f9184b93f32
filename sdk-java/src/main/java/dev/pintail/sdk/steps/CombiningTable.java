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
    /** A slot is the two words of a key's fingerprint, or zeros, and then the bits of its state. */
    private static final int WORDS = 3;

    private static final int FIRST_SLOTS = 1 << 8;
    private static final int MOST_KEYS = 1 << 27;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** What the arrays take for each key, while a table that has just grown is a quarter full. */
    private static final int SLOTS_SIZE = 4 * (WORDS * Long.BYTES + 2 * Integer.BYTES);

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

    private final Fingerprint fingerprint = new Fingerprint();

    private long[] slots = new long[WORDS * FIRST_SLOTS];

    private @Nullable Object[] keysBySlot = new Object[FIRST_SLOTS];

    /** The states that are not held as bits. */
    private @Nullable Object[] states = new Object[FIRST_SLOTS];

    /** For each value that waits, its key's fingerprint and the slot to look in first. */
    private final long[] waitingWords = new long[WORDS * MOST_WAITING];

    private final @Nullable Object[] waitingObjects = new Object[2 * MOST_WAITING];
    private int waiting;

    /** Whether values become states as they are. Otherwise the user may reuse one, and it cannot wait. */
    private boolean keepsValues;

    @SuppressWarnings("UnusedVariable") // It keeps the JIT from dropping the loads that fill the cache.
    private long fetched;

    /** Whether folding has to visit a key or a state outside the slots. */
    private boolean anyObjects;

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
        fingerprint.take(key);
        if (keys < CACHED_KEYS || !keepsValues) {
            fold(fingerprint.first(), fingerprint.second(), key, value);
            return;
        }
        waitingWords[WORDS * waiting] = fingerprint.first();
        waitingWords[WORDS * waiting + 1] = fingerprint.second();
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
            fold(
                    waitingWords[WORDS * i],
                    waitingWords[WORDS * i + 1],
                    cast(waitingObjects[2 * i]),
                    cast(waitingObjects[2 * i + 1]));
        }
        waiting = 0;
    }

    /**
     * Reads what the waiting values will need. No turn of a loop depends on another, and none branches on what it reads
     * from afar, so the processor overlaps them.
     */
    private void prefetch() {
        long sum = 0;
        for (int i = 0; i < waiting; i++) {
            int slot = home(waitingWords[WORDS * i], waitingWords[WORDS * i + 1]);
            waitingWords[WORDS * i + 2] = slot;
            sum += slots[WORDS * slot] + slots[WORDS * slot + 2];
        }
        if (anyObjects) {
            for (int i = 0; i < waiting; i++) {
                int slot = (int) waitingWords[WORDS * i + 2];
                while (slots[WORDS * slot] != 0 && !holds(slot, waitingWords[WORDS * i], waitingWords[WORDS * i + 1])) {
                    slot = after(slot);
                }
                waitingWords[WORDS * i + 2] = slot;
            }
            for (int i = 0; i < waiting; i++) {
                int slot = (int) waitingWords[WORDS * i + 2];
                sum += touch(states[slot])
                        + (Fingerprint.isExact(waitingWords[WORDS * i]) ? 0 : touch(keysBySlot[slot]));
            }
        }
        fetched = sum;
    }

    private static int touch(@Nullable Object value) {
        return value instanceof String text ? text.length() : 0;
    }

    @SuppressWarnings("ReferenceEquality") // It matters whether the very object is kept.
    private void fold(long first, long second, K key, V value) throws Exception {
        int slot = home(first, second);
        while (slots[WORDS * slot] != 0) {
            if (holds(slot, first, second) && (Fingerprint.isExact(first) || Objects.equals(key, keysBySlot[slot]))) {
                store(slot, add.call(state(slot), value));
                count(slot);
                return;
            }
            slot = after(slot);
        }
        S state = start.call(value);
        keepsValues = keys == 0 ? state == value : keepsValues;
        slots[WORDS * slot] = first;
        slots[WORDS * slot + 1] = second;
        insert(slot, key, state);
    }

    private boolean holds(int slot, long first, long second) {
        return ((slots[WORDS * slot] ^ first) | (slots[WORDS * slot + 1] ^ second)) == 0;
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
        return IntStream.range(0, states.length)
                .filter(slot -> slots[WORDS * slot] != 0)
                .mapToObj(slot -> maker.make(cast(keysBySlot[slot]), state(slot)))
                .iterator();
    }

    private int home(long first, long second) {
        long mixed = (first * GOLDEN_RATIO + second) * GOLDEN_RATIO;
        return (int)
                (((mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(states.length - 1L));
    }

    private int after(int slot) {
        return (slot + 1) & (states.length - 1);
    }

    private S state(int slot) {
        long bits = slots[WORDS * slot + 2];
        return cast(bits == Unboxing.BOXED ? states[slot] : unboxing.value(bits));
    }

    private void store(int slot, S state) {
        long bits = unboxing.bits(state);
        slots[WORDS * slot + 2] = bits;
        if (bits == Unboxing.BOXED) {
            states[slot] = state;
        }
    }

    private void insert(int slot, K key, S state) {
        if (keys++ == 0) {
            unboxing = Unboxing.suiting(state);
        }
        keysBySlot[slot] = key;
        store(slot, state);
        anyObjects |= states[slot] != null || !Fingerprint.isExact(slots[WORDS * slot]);
        count(slot);
        if (keys > states.length / 2) {
            grow();
        }
    }

    private void count(int slot) {
        if (++values == nextSample) {
            sample(slot);
        }
    }

    /** The entry that was just added to is the likeliest to be large, so a state that grows is seen to. */
    private void sample(int slot) {
        long size = SLOTS_SIZE + heapSize.of(keysBySlot[slot]) + heapSize.of(states[slot]);
        entrySize += (size - entrySize) / Math.min(values, SAMPLE_MEMORY);
        keysThatFit = (long) Math.min(MOST_KEYS, memory.bytes() / entrySize);
        nextSample = values + 1 + values / SAMPLE_SPACING;
    }

    private void grow() {
        long[] oldSlots = slots;
        @Nullable Object[] oldKeys = keysBySlot;
        @Nullable Object[] oldStates = states;
        slots = new long[2 * oldSlots.length];
        keysBySlot = new Object[2 * oldKeys.length];
        states = new Object[2 * oldStates.length];
        for (int old = 0; old < oldStates.length; old++) {
            if (oldSlots[WORDS * old] != 0) {
                int slot = home(oldSlots[WORDS * old], oldSlots[WORDS * old + 1]);
                while (slots[WORDS * slot] != 0) {
                    slot = after(slot);
                }
                System.arraycopy(oldSlots, WORDS * old, slots, WORDS * slot, WORDS);
                keysBySlot[slot] = oldKeys[old];
                states[slot] = oldStates[old];
            }
        }
    }

    // Keys, values and states are kept apart, and each is null only if its type allows.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    private static <E extends @Nullable Object> E cast(@Nullable Object value) {
        return (E) value;
    }
}
