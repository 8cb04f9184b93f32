package dev.pintail.executor.feed;

import dev.pintail.shuffle.format.BatchSource;
import java.util.Optional;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A C stream of batches. Arrow's own exporter would first load each batch into vectors, twice over, and has none for
 * 64-bit decimals. Only text crosses back from native code, so a failure is kept here for the caller to find.
 */
public final class ArrowFeed implements AutoCloseable {
    private final Schema schema;
    private final BatchSource source;
    private final BufferAllocator allocator;
    private final ArrowArrayStream stream;
    private final long key;
    private volatile @Nullable Throwable failure;

    /** Exports the source, which stays the caller's to close. */
    public ArrowFeed(Schema schema, BatchSource source, BufferAllocator allocator) {
        this.schema = schema;
        this.source = source;
        this.allocator = allocator;
        this.stream = ArrowArrayStream.allocateNew(allocator);
        this.key = Callbacks.register(this);

        ArrowArrayStream.Snapshot fields = new ArrowArrayStream.Snapshot();
        fields.get_schema = Callbacks.GET_SCHEMA;
        fields.get_next = Callbacks.GET_NEXT;
        fields.get_last_error = Callbacks.GET_LAST_ERROR;
        fields.release = Callbacks.RELEASE_STREAM;
        fields.private_data = key;
        stream.save(fields);
    }

    /** The struct to give to native code, which must be done with it before this is closed. */
    public ArrowArrayStream stream() {
        return stream;
    }

    /** Why the stream failed, if it did. */
    public Optional<Throwable> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void close() {
        Callbacks.remove(key);
        stream.close();
    }

    void exportSchema(long address) {
        Data.exportSchema(allocator, schema, null, ArrowSchema.wrap(address));
    }

    void exportNext(long address) {
        ArrowArray array = ArrowArray.wrap(address);
        ArrowRecordBatch batch = source.next();
        if (batch == null) {
            array.markReleased();
            return;
        }
        ExportedBatch exported = new ExportedBatch(batch, allocator);
        try {
            exported.exportTo(array, schema);
        } catch (RuntimeException e) {
            exported.close();
            throw e;
        }
    }

    void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }
}
