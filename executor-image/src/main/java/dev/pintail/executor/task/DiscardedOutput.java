package dev.pintail.executor.task;

import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Product;
import java.util.List;

/** Rows that are computed in full, counted and dropped. */
record DiscardedOutput(Fragment fragment) implements TaskOutput {
    @Override
    public long fill(Query query) {
        return query.openKernel().stream(query.sql(), TaskOutput.rowsPerBatch(TaskOutput.types(fragment)), _ -> {});
    }

    @Override
    public Product deliver(long rows) {
        return new Product(rows, List.of(), List.of(), List.of());
    }

    @Override
    public void close() {}
}
