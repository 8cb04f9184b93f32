package dev.pintail.executor.task;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Joins small writes, of which Arrow makes several for each message. Large ones go straight through, uncopied. */
final class BufferedChannel implements WritableByteChannel {
    private static final int BUFFER_BYTES = 4 << 10;

    private final WritableByteChannel target;
    private final ByteBuffer pending = ByteBuffer.allocate(BUFFER_BYTES);

    BufferedChannel(WritableByteChannel target) {
        this.target = target;
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        int length = bytes.remaining();
        if (length > pending.remaining()) {
            flush();
            return target.write(bytes);
        }
        pending.put(bytes);
        return length;
    }

    @Override
    public boolean isOpen() {
        return target.isOpen();
    }

    @Override
    public void close() throws IOException {
        try (target) {
            flush();
        }
    }

    private void flush() throws IOException {
        for (pending.flip(); pending.hasRemaining(); ) {
            target.write(pending);
        }
        pending.clear();
    }
}
