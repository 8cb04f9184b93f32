package dev.pintail.executor.kept;

import dev.pintail.executor.batch.BatchFormat;
import dev.pintail.executor.batch.SelectedColumns;
import dev.pintail.protocol.table.Scan;
import dev.pintail.protocol.table.Split;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.protocol.type.Field;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.shuffle.store.BatchCache;
import dev.pintail.storage.ActivityLog;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** One task's files of a {@link Scan#ARROW} table, in order, each from memory if it is still there. */
public final class KeptRows implements BatchSource {
    private final Scan scan;
    private final BatchFormat format;
    private final Iterator<Split> unopened;
    private final Storage storage;
    private final BatchCache cache;
    private final BufferAllocator allocator;
    private final LongAdder fetched = new LongAdder();
    private final ActivityLog activities = ActivityLog.current();

    private @Nullable BatchSource current;
    private boolean closed;

    public KeptRows(Scan scan, List<Split> splits, Storage storage, BatchCache cache, BufferAllocator allocator) {
        this.scan = scan;
        this.format = new BatchFormat(scan.schema().stream().map(Field::type).toList());
        this.unopened = splits.iterator();
        this.storage = storage;
        this.cache = cache;
        this.allocator = allocator;
    }

    /** The types of the columns that the scan asks for. */
    public List<DataType> types() {
        return scan.columns().stream().map(format.types()::get).toList();
    }

    /** What has been fetched from object storage so far. */
    public DataSize fetched() {
        return new DataSize(fetched.sum());
    }

    @Override
    public @Nullable ArrowRecordBatch next() {
        for (BatchSource file = current(); file != null; file = current()) {
            // The kernel asks on threads of its own.
            ArrowRecordBatch batch = activities.<@Nullable ArrowRecordBatch>within(file::next);
            if (batch != null) {
                return batch;
            }
            closeCurrent();
        }
        return null;
    }

    @Override
    public synchronized void close() {
        closed = true;
        closeCurrent();
    }

    private synchronized @Nullable BatchSource current() {
        if (closed) {
            throw BatchSource.closed();
        }
        if (current == null && unopened.hasNext()) {
            Split split = unopened.next();
            StoredFile file = new StoredFile(Location.of(split.location()), split.version(), split.fileSize());
            // The same upload may be read as other types, which must be checked against the file.
            BatchSource whole = cache.read(List.of(file, format.types()), file.size(), () -> fetch(file));
            current = new SelectedColumns(whole, format, scan.columns(), allocator);
        }
        return current;
    }

    private BatchSource fetch(StoredFile file) {
        if (file.location() instanceof Location.S3) {
            fetched.add(file.size().bytes());
        }
        return new ArrowFile(file, format, storage, allocator);
    }

    private synchronized void closeCurrent() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
