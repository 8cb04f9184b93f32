package dev.pintail.shuffle.spool;

import dev.pintail.shuffle.store.Block;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/**
 * What comes before a spooled block. The size is stored a second time, inverted, so that a damaged one is noticed before
 * memory is taken for it. A damaged index shows here too, or else in the reader's count of rows.
 *
 * @param checksum the CRC-32C of the block
 */
record BlockHeader(int size, int checksum) {
    static final int BYTES = 3 * Integer.BYTES;

    private static final int STEP = 64 << 10;

    static BlockHeader of(Block block) {
        int size = Math.toIntExact(block.size());
        CRC32C checksum = new CRC32C();
        ByteBuffer step = ByteBuffer.allocate(Math.min(STEP, size));
        for (int done = 0; done < size; done += step.limit()) {
            step.limit(Math.min(STEP, size - done));
            block.copy(done, step.slice());
            checksum.update(step.slice());
        }
        return new BlockHeader(size, (int) checksum.getValue());
    }

    static BlockHeader read(ByteBuffer bytes) throws IOException {
        int size = bytes.getInt();
        require(bytes.getInt() == ~size);
        return new BlockHeader(size, bytes.getInt());
    }

    ByteBuffer bytes() {
        return ByteBuffer.allocate(BYTES).putInt(size).putInt(~size).putInt(checksum);
    }

    void check(ByteBuffer block) throws IOException {
        CRC32C actual = new CRC32C();
        actual.update(block);
        require((int) actual.getValue() == checksum);
    }

    private static void require(boolean intact) throws IOException {
        if (!intact) {
            throw new IOException("it is damaged");
        }
    }
}
