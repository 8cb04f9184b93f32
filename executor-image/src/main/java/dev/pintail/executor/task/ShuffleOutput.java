package dev.pintail.executor.task;

import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.shuffle.ShuffleWriter;
import dev.pintail.shuffle.Shuffles;
import java.util.List;

/** Rows that this executor holds for later stages. */
final class ShuffleOutput implements TaskOutput {
    private final Fragment fragment;
    private final ShuffleWriter writer;

    ShuffleOutput(RunTask task, Output.Shuffle shuffle, Shuffles shuffles) {
        this.fragment = task.fragment();
        this.writer = shuffles.write(task.id(), TaskOutput.types(fragment), shuffle.partitions());
    }

    @Override
    public long fill(Query query) {
        return query.openKernel().stream(
                query.sql(), TaskOutput.rowsPerBatch(TaskOutput.types(fragment)), writer::write);
    }

    @Override
    public Product deliver(long rows) {
        return new Product(rows, writer.finish(), List.of(), List.of());
    }

    @Override
    public void close() {
        writer.close();
    }
}
