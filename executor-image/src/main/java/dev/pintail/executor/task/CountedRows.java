package dev.pintail.executor.task;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.shuffle.format.BatchSource;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Shuffled rows that fail at their end, unless there were exactly as many as the scheduler promised. */
final class CountedRows implements BatchSource {
    private final BatchSource source;
    private final long promised;
    private long rows;

    CountedRows(BatchSource source, long promised) {
        this.source = source;
        this.promised = promised;
    }

    @Override
    public @Nullable ArrowRecordBatch next() {
        ArrowRecordBatch batch = source.next();
        if (batch != null) {
            rows += batch.getLength();
        } else if (rows != promised) {
            throw new PintailException(
                    ErrorCode.SHUFFLE_LOST, "The outputs of a stage gave " + rows + " shuffled rows, not " + promised);
        }
        return batch;
    }

    @Override
    public void close() {
        source.close();
    }
}
