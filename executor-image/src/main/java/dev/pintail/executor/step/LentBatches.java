package dev.pintail.executor.step;

import dev.pintail.executor.batch.BatchFormat;
import dev.pintail.executor.code.UserThreads;
import dev.pintail.sdk.batch.Batch;
import dev.pintail.shuffle.format.BatchSource;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** A step's input. Each batch is the source's own memory, which is freed when the step asks for more. */
final class LentBatches implements Iterator<Batch>, AutoCloseable {
    private final BatchSource source;
    private final BatchFormat format;
    private final Consumer<Throwable> onFailure;
    private @Nullable ArrowRecordBatch current;
    private boolean lent = true;
    private boolean ended;

    /** Tells of a failure before it throws it at the step, which might hide it or take the blame. */
    LentBatches(BatchSource source, BatchFormat format, Consumer<Throwable> onFailure) {
        this.source = source;
        this.format = format;
        this.onFailure = onFailure;
    }

    @Override
    public synchronized boolean hasNext() {
        if (lent && !ended) {
            release();
            current = fetch();
            ended = current == null;
            lent = false;
        }
        return !ended;
    }

    @Override
    public synchronized Batch next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        lent = true;
        return format.lend(Objects.requireNonNull(current));
    }

    @Override
    public synchronized void close() {
        ended = true;
        release();
    }

    private @Nullable ArrowRecordBatch fetch() {
        try {
            return UserThreads.<@Nullable ArrowRecordBatch>outside(source::next);
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
            throw e;
        }
    }

    private void release() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
