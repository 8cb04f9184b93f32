package dev.pintail.shuffle.store;

import dev.pintail.protocol.type.DataSize;
import java.util.LinkedHashSet;
import java.util.SequencedSet;

/** The bytes of rows that may stay in memory. Some are only spare copies, which give way to whatever needs the room. */
public final class Budget {
    private final SequencedSet<Spare> spares = new LinkedHashSet<>();
    private long free;
    private long spareBytes;

    public Budget(DataSize size) {
        this.free = size.bytes();
    }

    /** Drops the oldest spares to make the room, unless even all of them would not make it. */
    synchronized boolean tryTake(long bytes) {
        if (bytes > free + spareBytes) {
            return false;
        }
        while (bytes > free) {
            dropOldestSpare();
        }
        free -= bytes;
        return true;
    }

    synchronized void giveBack(long bytes) {
        free += bytes;
    }

    /** Lets bytes that were taken be dropped at any time. */
    synchronized void addSpare(Spare spare) {
        spares.add(spare);
        spareBytes += spare.bytes();
    }

    /** Keeps a spare from being dropped, and returns false if it is too late. */
    synchronized boolean removeSpare(Spare spare) {
        boolean held = spares.remove(spare);
        if (held) {
            spareBytes -= spare.bytes();
        }
        return held;
    }

    synchronized void dropSpares() {
        while (!spares.isEmpty()) {
            dropOldestSpare();
        }
    }

    private void dropOldestSpare() {
        Spare oldest = spares.removeFirst();
        spareBytes -= oldest.bytes();
        free += oldest.bytes();
        oldest.drop();
    }

    /** Memory whose content can be had again. */
    interface Spare {
        long bytes();

        /** Frees the memory, without waiting for any lock. */
        void drop();
    }
}
