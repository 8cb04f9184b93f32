package dev.pintail.shuffle.scatter;

import dev.pintail.shuffle.format.BlockLayout;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Gathers arrays, maps and structs by Arrow's own copying, a value at a time. */
final class NestedGather implements Gather {
    private final List<Gather> buffers = new ArrayList<>();

    NestedGather(List<SortedBatch> batches, int column, List<BlockLayout> layouts) {
        FieldVector model = batches.getFirst().column(column);
        for (int partition = 0; partition < layouts.size(); partition++) {
            BlockLayout layout = layouts.get(partition);
            if (layout.rows() == 0) {
                continue;
            }
            try (FieldVector gathered = model.getField().createVector(model.getAllocator())) {
                // Even an inner list that stays empty needs a real buffer, for its one offset.
                gathered.setInitialCapacity(1);
                gathered.allocateNew();
                copyRows(batches, column, partition, gathered);
                reserve(gathered, partition, layout);
            }
        }
    }

    @Override
    public void write(long[] blocks) {
        buffers.forEach(buffer -> buffer.write(blocks));
    }

    private static void copyRows(List<SortedBatch> batches, int column, int partition, FieldVector target) {
        int row = 0;
        for (SortedBatch batch : batches) {
            for (int i = batch.start(partition); i < batch.end(partition); i++) {
                copy(batch.column(column), batch.order()[i], target, row++);
            }
        }
        target.setValueCount(row);
    }

    /** Arrow's own copy of a list goes through writers that lose types, such as a timestamp's zone. */
    private static void copy(FieldVector source, int from, FieldVector target, int to) {
        if (source instanceof ListVector list && target instanceof ListVector copied) {
            int start = copied.startNewValue(to);
            int size = list.isNull(from) ? 0 : list.getElementEndIndex(from) - list.getElementStartIndex(from);
            for (int i = 0; i < size; i++) {
                copy(list.getDataVector(), list.getElementStartIndex(from) + i, copied.getDataVector(), start + i);
            }
            copied.endValue(to, size);
            BitVectorHelper.setValidityBit(copied.getValidityBuffer(), to, list.isNull(from) ? 0 : 1);
        } else if (source instanceof StructVector struct && target instanceof StructVector copied) {
            copied.setIndexDefined(to);
            if (struct.isNull(from)) {
                copied.setNull(to);
            }
            for (int field = 0; field < struct.size(); field++) {
                copy(
                        (FieldVector) struct.getChildByOrdinal(field),
                        from,
                        (FieldVector) copied.getChildByOrdinal(field),
                        to);
            }
        } else {
            target.copyFromSafe(from, to, source);
        }
    }

    private void reserve(FieldVector gathered, int partition, BlockLayout layout) {
        try (ArrowRecordBatch batch = new VectorUnloader(VectorSchemaRoot.of(gathered)).getRecordBatch()) {
            batch.getNodes().forEach(layout::addField);
            for (ArrowBuf buffer : batch.getBuffers()) {
                byte[] bytes = new byte[Math.toIntExact(buffer.readableBytes())];
                buffer.getBytes(0, bytes);
                long offset = layout.addBuffer(bytes.length);
                buffers.add(blocks -> Memory.put(blocks[partition] + offset, bytes));
            }
        }
    }
}
