package dev.pintail.executor.feed;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** A record batch as a tree of C {@code ArrowArray} structs, which lives until its root is released. */
final class ExportedBatch implements AutoCloseable {
    private static final int ARRAY_BYTES = 80;
    private static final int POINTER_BYTES = Long.BYTES;

    /** Stands for every empty buffer: a reader may look at the first offset even of a column with no values. */
    private static final MemorySegment ZEROS = Arena.global().allocate(64, Long.BYTES);

    private final ArrowRecordBatch batch;
    private final Iterator<ArrowFieldNode> nodes;
    private final Iterator<ArrowBuf> buffers;
    private final ArrowBuf structs;
    private long used;

    /** Takes over the batch. */
    ExportedBatch(ArrowRecordBatch batch, BufferAllocator allocator) {
        this.batch = batch;
        this.nodes = batch.getNodes().iterator();
        this.buffers = batch.getBuffers().iterator();
        this.structs = allocator.buffer((long) batch.getNodes().size() * (ARRAY_BYTES + POINTER_BYTES)
                + (batch.getBuffers().size() + 1L) * POINTER_BYTES);
    }

    /** Fills the root struct, whose release then closes this. */
    void exportTo(ArrowArray root, Schema schema) {
        ArrowArray.Snapshot array = array(new ArrowFieldNode(batch.getLength(), 0), new long[1], schema.getFields());
        if (nodes.hasNext() || buffers.hasNext()) {
            throw new IllegalArgumentException("A batch has more columns than " + schema);
        }
        array.private_data = Callbacks.register(this);
        root.save(array);
    }

    @Override
    public void close() {
        structs.close();
        batch.close();
    }

    private ArrowArray.Snapshot array(ArrowFieldNode node, long[] bufferAddresses, List<Field> children) {
        long[] childAddresses = new long[children.size()];
        Arrays.setAll(childAddresses, child -> export(children.get(child)));
        ArrowArray.Snapshot array = new ArrowArray.Snapshot();
        array.length = node.getLength();
        array.null_count = node.getNullCount();
        array.n_buffers = bufferAddresses.length;
        array.buffers = pointers(bufferAddresses);
        array.n_children = childAddresses.length;
        array.children = pointers(childAddresses);
        array.release = Callbacks.RELEASE_ARRAY;
        return array;
    }

    private long export(Field field) {
        ArrowFieldNode node = nodes.next();
        long[] addresses = new long[TypeLayout.getTypeBufferCount(field.getType())];
        for (int i = 0; i < addresses.length; i++) {
            ArrowBuf buffer = buffers.next();
            addresses[i] = buffer.capacity() == 0 ? ZEROS.address() : buffer.memoryAddress();
        }
        if (node.getNullCount() == 0) {
            addresses[0] = 0;
        }
        long address = structs.memoryAddress() + take(ARRAY_BYTES);
        ArrowArray.wrap(address).save(array(node, addresses, field.getChildren()));
        return address;
    }

    private long pointers(long[] addresses) {
        long start = structs.memoryAddress() + used;
        for (long address : addresses) {
            structs.setLong(take(POINTER_BYTES), address);
        }
        return start;
    }

    private long take(int bytes) {
        long offset = Objects.checkFromIndexSize(used, bytes, structs.capacity());
        used += bytes;
        return offset;
    }
}
