package dev.pintail.shuffle.format;

import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/** Some of a task's rows, as one block for each partition, end to end. Closing a run frees its bytes. */
public final class Run implements AutoCloseable {
    private final ArrowBuf bytes;
    private final List<BlockLayout> blocks;

    public Run(ArrowBuf bytes, List<BlockLayout> blocks) {
        this.bytes = bytes;
        this.blocks = blocks;
    }

    /** Where each block starts and, last, where the run ends. */
    public static long[] offsets(List<BlockLayout> blocks) {
        long[] offsets = new long[blocks.size() + 1];
        for (int partition = 0; partition < blocks.size(); partition++) {
            offsets[partition + 1] = offsets[partition] + blocks.get(partition).size();
        }
        return offsets;
    }

    public ArrowBuf bytes() {
        return bytes;
    }

    public List<BlockLayout> blocks() {
        return blocks;
    }

    @Override
    public void close() {
        bytes.close();
    }
}
