package dev.pintail.shuffle.scatter;

import dev.pintail.shuffle.format.BlockLayout;
import java.util.List;
import java.util.function.ToLongFunction;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;

/** Gathers a bitmap: a column's booleans, or which of its values are not null. */
final class BitGather implements Gather {
    private final List<SortedBatch> batches;
    private final ToLongFunction<SortedBatch> bitmap;
    private final List<BlockLayout> layouts;
    private final long[] offsets;

    private BitGather(List<SortedBatch> batches, ToLongFunction<SortedBatch> bitmap, List<BlockLayout> layouts) {
        this.batches = batches;
        this.bitmap = bitmap;
        this.layouts = layouts;
        this.offsets = Gather.reserve(layouts, this::size);
    }

    static Gather values(List<SortedBatch> batches, int column, List<BlockLayout> layouts) {
        return new BitGather(batches, batch -> batch.column(column).getDataBufferAddress(), layouts);
    }

    /** Starts a flat column in every block, with its null count. A column with no null has no bitmap. */
    static Gather validity(List<SortedBatch> batches, int column, List<BlockLayout> layouts) {
        ToLongFunction<SortedBatch> bitmap = batch -> batch.column(column).getValidityBufferAddress();
        List<SortedBatch> withNulls = batches.stream()
                .filter(batch -> batch.column(column).getNullCount() > 0)
                .toList();
        for (int partition = 0; partition < layouts.size(); partition++) {
            int nulls = 0;
            for (SortedBatch batch : withNulls) {
                nulls += countZeros(batch, partition, bitmap.applyAsLong(batch));
            }
            layouts.get(partition)
                    .addField(new ArrowFieldNode(layouts.get(partition).rows(), nulls));
        }
        if (withNulls.isEmpty()) {
            layouts.forEach(layout -> layout.addBuffer(0));
            return _ -> {};
        }
        return new BitGather(batches, bitmap, layouts);
    }

    @Override
    public void write(long[] blocks) {
        long[] targets = Gather.addresses(blocks, offsets);
        for (int partition = 0; partition < targets.length; partition++) {
            Memory.zero(targets[partition], size(partition));
        }
        int[] written = new int[targets.length];
        for (SortedBatch batch : batches) {
            long source = bitmap.applyAsLong(batch);
            for (int partition = 0; partition < targets.length; partition++) {
                gather(batch, partition, source, targets[partition], written[partition]);
                written[partition] += batch.rows(partition);
            }
        }
    }

    private long size(int partition) {
        return Math.ceilDiv(layouts.get(partition).rows(), Byte.SIZE);
    }

    private static void gather(SortedBatch batch, int partition, long source, long target, int firstBit) {
        char[] order = batch.order();
        int position = firstBit;
        for (int i = batch.start(partition); i < batch.end(partition); i++, position++) {
            long address = target + (position >>> 3);
            Memory.putByte(address, (byte) (Memory.byteAt(address) | (bit(source, order[i]) << (position & 7))));
        }
    }

    private static int countZeros(SortedBatch batch, int partition, long source) {
        char[] order = batch.order();
        int ones = 0;
        for (int i = batch.start(partition); i < batch.end(partition); i++) {
            ones += bit(source, order[i]);
        }
        return batch.rows(partition) - ones;
    }

    private static int bit(long bitmap, int position) {
        return (Memory.byteAt(bitmap + (position >>> 3)) >> (position & 7)) & 1;
    }
}
