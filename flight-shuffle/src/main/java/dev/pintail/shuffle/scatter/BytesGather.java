package dev.pintail.shuffle.scatter;

import dev.pintail.shuffle.format.BlockLayout;
import java.util.List;
import org.apache.arrow.vector.FieldVector;

/** Gathers strings or binary values: their offsets and their bytes. */
final class BytesGather implements Gather {
    /** Up to this length, copying by pairs of words beats the cost of a call to copy memory. */
    private static final int SHORT_VALUE = 128;

    private final List<SortedBatch> batches;
    private final int column;
    private final long[] offsetBuffers;
    private final long[] dataBuffers;

    BytesGather(List<SortedBatch> batches, int column, List<BlockLayout> layouts) {
        this.batches = batches;
        this.column = column;
        long[] sizes = new long[layouts.size()];
        for (SortedBatch batch : batches) {
            long offsets = batch.column(column).getOffsetBufferAddress();
            for (int partition = 0; partition < sizes.length; partition++) {
                sizes[partition] += measure(batch.order(), batch.start(partition), batch.end(partition), offsets);
            }
        }
        this.offsetBuffers =
                Gather.reserve(layouts, partition -> (layouts.get(partition).rows() + 1L) * Integer.BYTES);
        this.dataBuffers = Gather.reserve(layouts, partition -> sizes[partition]);
    }

    @Override
    public void write(long[] blocks) {
        long[] offsets = Gather.addresses(blocks, offsetBuffers);
        long[] data = Gather.addresses(blocks, dataBuffers);
        int[] written = new int[blocks.length];
        for (SortedBatch batch : batches) {
            fetchIfShort(batch.column(column));
            for (int partition = 0; partition < blocks.length; partition++) {
                if (batch.rows(partition) > 0) {
                    written[partition] =
                            gather(batch, partition, offsets[partition], data[partition], written[partition]);
                    offsets[partition] += (long) batch.rows(partition) * Integer.BYTES;
                }
            }
        }
    }

    /** Each partition picks values from all over a column, and short ones would each wait for memory. */
    private static void fetchIfShort(FieldVector vector) {
        if (size(vector) <= SHORT_VALUE * vector.getValueCount()) {
            Memory.fetch(vector.getDataBufferAddress(), size(vector));
        }
    }

    private static int size(FieldVector vector) {
        return Memory.intAt(vector.getOffsetBufferAddress() + 4L * vector.getValueCount());
    }

    private static long measure(char[] order, int from, int to, long offsets) {
        long size = 0;
        for (int i = from; i < to; i++) {
            long bounds = Memory.longAt(offsets + 4L * order[i]);
            size += end(bounds) - start(bounds);
        }
        return size;
    }

    /** Appends a partition's values to the {@code written} bytes of its data, and returns how many there then are. */
    private int gather(SortedBatch batch, int partition, long targetOffsets, long targetData, int written) {
        FieldVector vector = batch.column(column);
        long offsets = vector.getOffsetBufferAddress();
        long data = vector.getDataBufferAddress();
        int lastSafeEnd = size(vector) - BlockLayout.SLACK;
        char[] order = batch.order();
        int from = batch.start(partition);
        int rows = batch.rows(partition);

        int position = written;
        Memory.putInt(targetOffsets, position);
        for (int i = 0; i < rows; i++) {
            long bounds = Memory.longAt(offsets + 4L * order[from + i]);
            int length = end(bounds) - start(bounds);
            if (length <= SHORT_VALUE && end(bounds) <= lastSafeEnd) {
                copyWithOverrun(data + start(bounds), targetData + position, length);
            } else {
                Memory.copy(data + start(bounds), targetData + position, length);
            }
            position += length;
            Memory.putInt(targetOffsets + 4L * i + 4, position);
        }
        return position;
    }

    /** Reads and writes up to {@link BlockLayout#SLACK} bytes too many, which the next value overwrites. */
    private static void copyWithOverrun(long source, long target, int length) {
        for (int copied = 0; copied < length; copied += 16) {
            Memory.putLong(target + copied, Memory.longAt(source + copied));
            Memory.putLong(target + copied + 8, Memory.longAt(source + copied + 8));
        }
    }

    /** A value's two offsets are read as one little-endian word. */
    private static int start(long bounds) {
        return (int) bounds;
    }

    private static int end(long bounds) {
        return (int) (bounds >>> Integer.SIZE);
    }
}
