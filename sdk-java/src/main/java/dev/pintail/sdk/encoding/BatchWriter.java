package dev.pintail.sdk.encoding;

import dev.pintail.sdk.batch.Batch;
import dev.pintail.sdk.batch.BatchBuilder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers values into one batch after another, in the same memory. */
public final class BatchWriter<T extends @Nullable Object> {
    private final BatchBuilder builder;
    private final Consumer<T> columns;

    BatchWriter(Encoder<T> encoder) {
        builder = new BatchBuilder(encoder.types());
        columns = encoder.writer(builder, 0);
    }

    /** Adds a row. If it throws, this writer must not be used again. */
    public void add(T value) {
        columns.accept(value);
        builder.endRow();
    }

    /** Whether there are enough rows, or enough bytes, to flush. */
    public boolean isFull() {
        return builder.isFull();
    }

    /** Hands over the rows so far, if there are any. The batch is valid until the next {@link #add}. */
    public void flush(Consumer<Batch> output) {
        if (builder.rows() > 0) {
            output.accept(builder.build());
            builder.clear();
        }
    }
}
