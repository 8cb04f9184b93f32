package dev.pintail.shuffle.spool;

import com.google.common.io.ByteSource;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.shuffle.store.Block;
import dev.pintail.shuffle.store.HeldOutput;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The bytes of a spooled output, read from the held one as they are asked for, so that spooling takes no room.
 *
 * <p>An index comes first: where each partition starts and, last, where the object ends. Then come the blocks, by
 * partition, each after its {@link BlockHeader}. So any range of partitions is one range of bytes. Numbers are big-endian.
 */
final class SpoolObject extends ByteSource {
    private static final int BUFFER_BYTES = 256 << 10;

    private final ByteBuffer index;
    private final NavigableMap<Long, Block> blocksByStart = new TreeMap<>();
    private final long size;

    SpoolObject(HeldOutput output) {
        this.index = ByteBuffer.allocate((output.partitions() + 1) * Long.BYTES);
        long end = index.capacity();
        for (int partition = 0; partition < output.partitions(); partition++) {
            index.putLong(end);
            for (Block block : output.blocks(partition, partition + 1)) {
                blocksByStart.put(end, block);
                end += BlockHeader.BYTES + block.size();
            }
        }
        index.putLong(end);
        this.size = end;
    }

    /** Reads the index, to find where in a spooled object the blocks of some partitions lie. */
    static ByteRange locate(Portion.Partitions partitions, StoredFile object, Storage storage) {
        ByteBuffer starts = ByteBuffer.wrap(storage.read(
                object, new ByteRange((long) partitions.from() * Long.BYTES, (partitions.to() + 1L) * Long.BYTES)));
        return new ByteRange(starts.getLong(0), starts.getLong(starts.limit() - Long.BYTES));
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public InputStream openStream() {
        return new BufferedInputStream(new Content(), BUFFER_BYTES);
    }

    /** Copies from a position, up to the end of the index, header or block that it falls in. */
    private int copy(long position, byte[] target, int offset, int room) {
        Map.Entry<Long, Block> entry = blocksByStart.floorEntry(position);
        if (entry == null) {
            return copy(index, position, target, offset, room);
        }
        Block block = entry.getValue();
        long within = position - entry.getKey();
        if (within < BlockHeader.BYTES) {
            return copy(BlockHeader.of(block).bytes(), within, target, offset, room);
        }
        int length = (int) Math.min(room, BlockHeader.BYTES + block.size() - within);
        block.copy(within - BlockHeader.BYTES, ByteBuffer.wrap(target, offset, length));
        return length;
    }

    private static int copy(ByteBuffer source, long position, byte[] target, int offset, int room) {
        int length = (int) Math.min(room, source.capacity() - position);
        source.get((int) position, target, offset, length);
        return length;
    }

    /** Skips without reading, so each part of an upload starts at once. */
    private final class Content extends InputStream {
        private long position;

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            if (position == size) {
                return -1;
            }
            int copied = copy(position, target, offset, length);
            position += copied;
            return copied;
        }

        @Override
        public long skip(long count) {
            long skipped = Math.clamp(count, 0, size - position);
            position += skipped;
            return skipped;
        }

        @Override
        public int available() {
            return Math.clamp(size - position, 0, Integer.MAX_VALUE);
        }
    }
}
