package dev.pintail.executor.task;

import dev.pintail.executor.route.Router;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.ShuffleWriter;
import dev.pintail.shuffle.format.ArrowSchemas;
import dev.pintail.shuffle.format.BatchSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** Rows that this executor holds for later stages. */
final class ShuffleOutput implements TaskOutput {
    private final List<DataType> types;
    private final @Nullable Router router;
    private final BufferAllocator allocator;
    private final ShuffleWriter writer;

    ShuffleOutput(RunTask task, Output.Shuffle shuffle, Services services) {
        this.types = TaskOutput.types(task.fragment());
        this.router = Router.of(shuffle, task.id().task()).orElse(null);
        this.allocator = services.allocator();
        this.writer = services.shuffles().write(task.id(), types, shuffle.partitions());
    }

    @Override
    public long fill(Query query) {
        int rowsPerBatch = TaskOutput.rowsPerBatch(types);
        if (router == null) {
            return query.openKernel().stream(query.sql(), rowsPerBatch, writer::write);
        }
        List<DataType> given =
                Stream.concat(types.stream(), router.keyTypes().stream()).toList();
        BatchSource batches = query.batches(given, rowsPerBatch);
        long rows = 0;
        try (VectorSchemaRoot root = VectorSchemaRoot.create(ArrowSchemas.exported(given), allocator)) {
            VectorLoader loader = new VectorLoader(root);
            while (true) {
                try (ArrowRecordBatch batch = batches.next()) {
                    if (batch == null) {
                        return rows;
                    }
                    loader.load(batch);
                }
                rows += root.getRowCount();
                write(root, router);
            }
        }
    }

    /** Writes the rows with their partitions in place of any key. */
    private void write(VectorSchemaRoot rows, Router by) {
        try (IntVector partitions = new IntVector("part", allocator)) {
            partitions.allocateNew(rows.getRowCount());
            by.route(rows, partitions.getDataBuffer());
            partitions
                    .getValidityBuffer()
                    .setOne(0L, partitions.getValidityBuffer().capacity());
            partitions.setValueCount(rows.getRowCount());
            List<FieldVector> columns = new ArrayList<>(rows.getFieldVectors().subList(0, types.size()));
            columns.add(partitions);
            writer.write(new VectorSchemaRoot(columns));
        }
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
