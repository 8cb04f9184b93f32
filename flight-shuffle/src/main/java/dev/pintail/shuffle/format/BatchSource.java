package dev.pintail.shuffle.format;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Record batches, taken one at a time. */
public interface BatchSource extends AutoCloseable {
    /** Waits for the next batch, which the caller must close. Null means that every batch has been given. */
    @Nullable
    ArrowRecordBatch next();

    /** Drops the batches not yet taken. Any thread may call this; a present or later {@link #next} then throws. */
    @Override
    void close();

    /** What {@link #next} throws once the source is closed. */
    static PintailException closed() {
        return new PintailException(ErrorCode.CANCELLED, "The reader of these rows was closed");
    }
}
