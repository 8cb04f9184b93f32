package dev.pintail.shuffle.scatter;

import dev.pintail.shuffle.format.BlockLayout;
import java.util.List;

/** Gathers values of a fixed width. Given a narrower target, it keeps each value's low bytes. */
final class FixedGather implements Gather {
    private final List<SortedBatch> batches;
    private final int column;
    private final int sourceWidth;
    private final int width;
    private final long[] offsets;

    FixedGather(List<SortedBatch> batches, int column, int sourceWidth, int width, List<BlockLayout> layouts) {
        this.batches = batches;
        this.column = column;
        this.sourceWidth = sourceWidth;
        this.width = width;
        this.offsets = Gather.reserve(
                layouts, partition -> (long) layouts.get(partition).rows() * width);
    }

    @Override
    public void write(long[] blocks) {
        long[] targets = Gather.addresses(blocks, offsets);
        for (SortedBatch batch : batches) {
            long source = batch.column(column).getDataBufferAddress();
            for (int partition = 0; partition < targets.length; partition++) {
                gather(batch, partition, source, targets[partition]);
                targets[partition] += (long) batch.rows(partition) * width;
            }
        }
    }

    private void gather(SortedBatch batch, int partition, long source, long target) {
        char[] order = batch.order();
        int from = batch.start(partition);
        int rows = batch.rows(partition);
        if (width == sourceWidth && batch.isContiguous(partition)) {
            Memory.copy(source + (long) order[from] * width, target, (long) rows * width);
            return;
        }
        switch (width) {
            case Integer.BYTES -> gatherInts(order, from, rows, source, target);
            case Long.BYTES -> gatherLongs(order, from, rows, source, sourceWidth, target);
            case 2 * Long.BYTES -> gatherLongPairs(order, from, rows, source, target);
            default -> gatherBytes(order, from, rows, source, target);
        }
    }

    private static void gatherInts(char[] order, int from, int rows, long source, long target) {
        for (int i = 0; i < rows; i++) {
            Memory.putInt(target + 4L * i, Memory.intAt(source + 4L * order[from + i]));
        }
    }

    private static void gatherLongs(char[] order, int from, int rows, long source, long stride, long target) {
        for (int i = 0; i < rows; i++) {
            Memory.putLong(target + 8L * i, Memory.longAt(source + stride * order[from + i]));
        }
    }

    private static void gatherLongPairs(char[] order, int from, int rows, long source, long target) {
        for (int i = 0; i < rows; i++) {
            long value = source + 16L * order[from + i];
            Memory.putLong(target + 16L * i, Memory.longAt(value));
            Memory.putLong(target + 16L * i + 8, Memory.longAt(value + 8));
        }
    }

    private void gatherBytes(char[] order, int from, int rows, long source, long target) {
        for (int i = 0; i < rows; i++) {
            long value = source + (long) width * order[from + i];
            for (int part = 0; part < width; part++) {
                Memory.putByte(target + (long) width * i + part, Memory.byteAt(value + part));
            }
        }
    }
}
