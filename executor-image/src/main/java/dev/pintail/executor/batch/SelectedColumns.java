package dev.pintail.executor.batch;

import dev.pintail.shuffle.format.BatchSource;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Some of a source's columns, uncopied. */
public record SelectedColumns(BatchSource source, BatchFormat format, List<Integer> columns, BufferAllocator allocator)
        implements BatchSource {
    @Override
    public @Nullable ArrowRecordBatch next() {
        try (ArrowRecordBatch batch = source.next()) {
            return batch == null ? null : format.select(batch, columns, allocator);
        }
    }

    @Override
    public void close() {
        source.close();
    }
}
