package dev.pintail.executor.batch;

import dev.pintail.connectors.format.RowFeed;
import dev.pintail.connectors.format.RowReader;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.sdk.batch.BatchBuilder;
import dev.pintail.shuffle.format.BatchSource;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** A connector's rows, a batch at a time. It holds one reader and one batch at most, and neither until it is asked for rows. */
public final class FedBatches implements BatchSource {
    private final RowFeed feed;
    private final Iterator<Function<SecretValues, RowReader>> unopened;
    private final SecretValues secrets;
    private final BufferAllocator allocator;
    private @Nullable BatchBuilder builder;
    private volatile @Nullable RowReader reader;
    private volatile boolean closed;

    public FedBatches(RowFeed feed, SecretValues secrets, BufferAllocator allocator) {
        this.feed = feed;
        this.unopened = feed.readers().iterator();
        this.secrets = secrets;
        this.allocator = allocator;
    }

    public RowFeed feed() {
        return feed;
    }

    @Override
    public synchronized @Nullable ArrowRecordBatch next() {
        BatchBuilder batch = Objects.requireNonNullElseGet(builder, () -> new BatchBuilder(feed.types()));
        batch.clear();
        while (!batch.isFull()) {
            @Nullable Object[] row = nextRow();
            if (row == null) {
                break;
            }
            RowValues.add(batch.columns(), row);
            batch.endRow();
        }
        builder = batch.rows() == 0 ? null : batch;
        return batch.rows() == 0 ? null : new BatchFormat(feed.types()).copy(batch.build(), allocator);
    }

    @Override
    public void close() {
        closed = true;
        RowReader waiting = reader;
        if (waiting != null) {
            waiting.cancel();
        }
    }

    /** Frees the reader whose rows were not all taken, once no batch is being made. */
    public synchronized void release() {
        try (RowReader _ = reader) {
            reader = null;
        }
    }

    private @Nullable Object @Nullable [] nextRow() {
        while (!closed) {
            RowReader open = reader;
            if (open != null) {
                @Nullable Object[] row = open.next();
                if (row != null) {
                    return row;
                }
                release();
            } else if (unopened.hasNext()) {
                reader = unopened.next().apply(secrets);
            } else {
                return null;
            }
        }
        throw BatchSource.closed();
    }
}
