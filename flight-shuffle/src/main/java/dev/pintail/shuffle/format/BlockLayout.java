package dev.pintail.shuffle.format;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Lays out a block: one record batch as consecutive bytes. The Arrow buffers come first, then a footer of ints that
 * gives each buffer's size and each field's length and null count. A held block so costs the Java heap nothing.
 */
public final class BlockLayout {
    /** The spare bytes after each buffer, which let a writer copy whole words past the end of its last value. */
    public static final int SLACK = 16;

    private static final int TRAILER_INTS = 3;

    private final int rows;
    private final List<ArrowFieldNode> nodes = new ArrayList<>();
    private final List<Integer> bufferSizes = new ArrayList<>();
    private long bodySize;

    public BlockLayout(int rows) {
        this.rows = rows;
    }

    /** Views a block as a record batch, which holds references of its own to the bytes. */
    public static ArrowRecordBatch read(ArrowBuf block) {
        long trailer = block.capacity() - TRAILER_INTS * Integer.BYTES;
        int nodeCount = block.getInt(trailer);
        int bufferCount = block.getInt(trailer + Integer.BYTES);
        int rows = block.getInt(trailer + 2 * Integer.BYTES);

        long position = trailer - (2L * nodeCount + bufferCount) * Integer.BYTES;
        List<ArrowFieldNode> nodes = new ArrayList<>(nodeCount);
        for (int i = 0; i < nodeCount; i++, position += 2 * Integer.BYTES) {
            nodes.add(new ArrowFieldNode(block.getInt(position), block.getInt(position + Integer.BYTES)));
        }
        List<ArrowBuf> buffers = new ArrayList<>(bufferCount);
        long offset = 0;
        for (int i = 0; i < bufferCount; i++, position += Integer.BYTES) {
            int size = block.getInt(position);
            buffers.add(block.slice(offset, size));
            offset += padded(size);
        }
        return new ArrowRecordBatch(rows, nodes, buffers);
    }

    public int rows() {
        return rows;
    }

    /** Adds the next field, in Arrow's depth-first order. */
    public void addField(ArrowFieldNode node) {
        nodes.add(node);
    }

    /** Makes room for the next buffer, and returns where in the block it starts. */
    public long addBuffer(long size) {
        long offset = bodySize;
        bufferSizes.add(Math.toIntExact(size));
        bodySize += padded(size);
        return offset;
    }

    /** The bytes that the block takes. A block with no rows takes none. */
    public long size() {
        return rows == 0 ? 0 : bodySize + aligned(footerSize());
    }

    /** Completes a block of {@link #size} bytes. */
    public void writeFooter(ArrowBuf block) {
        block.writerIndex(size() - footerSize());
        for (ArrowFieldNode node : nodes) {
            block.writeInt(node.getLength());
            block.writeInt(node.getNullCount());
        }
        bufferSizes.forEach(block::writeInt);
        block.writeInt(nodes.size());
        block.writeInt(bufferSizes.size());
        block.writeInt(rows);
    }

    private long footerSize() {
        return (2L * nodes.size() + bufferSizes.size() + TRAILER_INTS) * Integer.BYTES;
    }

    private static long padded(long size) {
        return size == 0 ? 0 : aligned(size) + SLACK;
    }

    private static long aligned(long size) {
        return (size + Long.BYTES - 1) & -Long.BYTES;
    }
}
