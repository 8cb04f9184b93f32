package dev.pintail.connectors.decoded;

import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.EOFException;

/** One version of a stored file, read at any position. Small reads that follow one another share ever larger requests. */
public final class FileBytes {
    private static final int LEAST_AHEAD = 64 << 10;
    private static final int MOST_AHEAD = 4 << 20;

    private final Storage storage;
    private final StoredFile file;
    private byte[] window = {};
    private long windowStart;

    FileBytes(Storage storage, StoredFile file) {
        this.storage = storage;
        this.file = file;
    }

    public StoredFile file() {
        return file;
    }

    public long length() {
        return file.size().bytes();
    }

    /** Reads as a stream does: it returns how many bytes there were, or -1 at the end of the file. */
    public int readUpTo(long position, byte[] target, int offset, int most) throws EOFException {
        if (position >= length()) {
            return -1;
        }
        int count = (int) Math.min(most, length() - position);
        read(position, target, offset, count);
        return count;
    }

    /** Fills part of an array, or throws if the file ends first. */
    public void read(long position, byte[] target, int offset, int count) throws EOFException {
        if (position < 0 || position + count > length()) {
            throw new EOFException("it ends too early");
        }
        for (int done = 0; done < count; ) {
            long next = position + done;
            if (next < windowStart || next >= windowStart + window.length) {
                long wanted = Math.max(count - done, next == windowStart + window.length ? 4L * window.length : 0);
                window = storage.read(
                        file,
                        new ByteRange(next, Math.min(length(), next + Math.clamp(wanted, LEAST_AHEAD, MOST_AHEAD))));
                windowStart = next;
            }
            int from = (int) (next - windowStart);
            int taken = Math.min(count - done, window.length - from);
            System.arraycopy(window, from, target, offset + done, taken);
            done += taken;
        }
    }
}
