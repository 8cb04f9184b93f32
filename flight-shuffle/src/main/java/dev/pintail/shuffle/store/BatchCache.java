package dev.pintail.shuffle.store;

import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.format.BatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the batches of files that have been read, in the memory that shuffles are not using. Those least recently used
 * go first, and none goes while it is being read. Any thread may use it.
 */
public final class BatchCache implements AutoCloseable {
    private final Budget budget;
    private final Map<Object, Entry> entries = new ConcurrentHashMap<>();

    public BatchCache(Budget budget) {
        this.budget = budget;
    }

    /**
     * Reads a file from memory, or else from its source. It is kept if there is room and it is read to its end.
     *
     * @param key equal for files with the same content
     * @param size no less than its batches take
     */
    public BatchSource read(Object key, DataSize size, Supplier<BatchSource> opener) {
        Entry entry = pin(key);
        if (entry != null) {
            return new Replay(entry);
        }
        BatchSource source = opener.get();
        return budget.tryTake(size.bytes()) ? new Recording(new Entry(key, size.bytes()), source) : source;
    }

    @Override
    public void close() {
        budget.dropSpares();
    }

    private synchronized @Nullable Entry pin(Object key) {
        Entry entry = entries.get(key);
        if (entry == null || (entry.readers == 0 && !budget.removeSpare(entry))) {
            return null;
        }
        entry.readers++;
        return entry;
    }

    private synchronized void unpin(Entry entry) {
        if (--entry.readers == 0) {
            budget.addSpare(entry);
        }
    }

    private synchronized void keep(Entry entry) {
        if (entries.putIfAbsent(entry.key, entry) == null) {
            budget.addSpare(entry);
        } else {
            discard(entry);
        }
    }

    private void discard(Entry entry) {
        entry.drop();
        budget.giveBack(entry.bytes);
    }

    private static ArrowRecordBatch share(ArrowRecordBatch batch) {
        return new ArrowRecordBatch(batch.getLength(), batch.getNodes(), batch.getBuffers());
    }

    private final class Entry implements Budget.Spare {
        final Object key;
        final long bytes;
        final List<ArrowRecordBatch> batches = new ArrayList<>();
        int readers;

        Entry(Object key, long bytes) {
            this.key = key;
            this.bytes = bytes;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public void drop() {
            entries.remove(key, this);
            batches.forEach(ArrowRecordBatch::close);
        }
    }

    private final class Replay implements BatchSource {
        private final Entry entry;
        private int position;
        private boolean closed;

        Replay(Entry entry) {
            this.entry = entry;
        }

        @Override
        public synchronized @Nullable ArrowRecordBatch next() {
            if (closed) {
                throw BatchSource.closed();
            }
            return position < entry.batches.size() ? share(entry.batches.get(position++)) : null;
        }

        @Override
        public synchronized void close() {
            if (!closed) {
                closed = true;
                unpin(entry);
            }
        }
    }

    private final class Recording implements BatchSource {
        private final BatchSource source;
        private @Nullable Entry unfinished;

        Recording(Entry entry, BatchSource source) {
            this.unfinished = entry;
            this.source = source;
        }

        @Override
        public @Nullable ArrowRecordBatch next() {
            ArrowRecordBatch batch = source.next();
            note(batch);
            return batch;
        }

        @Override
        public synchronized void close() {
            if (unfinished != null) {
                discard(unfinished);
                unfinished = null;
            }
            source.close();
        }

        private synchronized void note(@Nullable ArrowRecordBatch batch) {
            if (unfinished == null) {
                return;
            }
            if (batch == null) {
                keep(unfinished);
                unfinished = null;
            } else {
                unfinished.batches.add(share(batch));
            }
        }
    }
}
