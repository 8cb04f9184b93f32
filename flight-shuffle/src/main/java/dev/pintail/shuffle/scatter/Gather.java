package dev.pintail.shuffle.scatter;

import dev.pintail.shuffle.format.BlockLayout;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Copies one part of one column from the batches of a run into its blocks. Making a gather reserves its room in every
 * block's layout. It reads a batch at a time, so that a column comes from memory once however many partitions it feeds.
 */
interface Gather {
    /** Fills the reserved room, given each block's address. */
    void write(long[] blocks);

    /** Reserves a buffer in each block, of a size that depends on its partition, and returns their offsets. */
    static long[] reserve(List<BlockLayout> layouts, IntToLongFunction size) {
        long[] offsets = new long[layouts.size()];
        Arrays.setAll(offsets, partition -> layouts.get(partition).addBuffer(size.applyAsLong(partition)));
        return offsets;
    }

    /** The addresses of reserved buffers. */
    static long[] addresses(long[] blocks, long[] offsets) {
        long[] addresses = new long[blocks.length];
        Arrays.setAll(addresses, partition -> blocks[partition] + offsets[partition]);
        return addresses;
    }
}
