package dev.pintail.shuffle.store;

import dev.pintail.protocol.type.DataSize;

/** The bytes of output that may stay in memory. */
final class Budget {
    private long free;

    Budget(DataSize size) {
        this.free = size.bytes();
    }

    synchronized boolean tryTake(long bytes) {
        if (bytes > free) {
            return false;
        }
        free -= bytes;
        return true;
    }

    synchronized void giveBack(long bytes) {
        free += bytes;
    }
}
