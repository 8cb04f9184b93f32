package dev.pintail.executor.task;

import dev.pintail.executor.kernel.Kernel;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Rows for the client, as an Arrow IPC stream file. A task with no rows leaves no file. */
record ResultOutput(RunTask task, Output.Result output, DraftFile draft) implements TaskOutput {
    /** Small batches let a client show the first rows soon, and read the rest in little memory. */
    private static final int ROWS_PER_BATCH = 8192;

    @Override
    public long fill(Kernel kernel) {
        try (WritableByteChannel file =
                FileChannel.open(draft.path(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            WriteChannel stream = new WriteChannel(file);
            int rowsPerBatch = Math.min(
                    ROWS_PER_BATCH, TaskOutput.rowsPerBatch(task.fragment().schema()));
            long rows = kernel.stream(task.fragment().sql(), rowsPerBatch, batch -> append(stream, batch));
            ArrowStreamWriter.writeEndOfStream(stream, IpcOption.DEFAULT);
            return rows;
        } catch (IOException e) {
            throw draft.failure(e);
        }
    }

    @Override
    public Product deliver(long rows) {
        return rows == 0 ? DraftFile.nothing() : draft.deliver(rows, output.folder(), task.id() + ".arrows");
    }

    @Override
    public void close() {
        draft.close();
    }

    private void append(WriteChannel stream, VectorSchemaRoot rows) {
        try (ArrowRecordBatch batch = new VectorUnloader(rows).getRecordBatch()) {
            if (stream.getCurrentPosition() == 0) {
                MessageSerializer.serialize(stream, named(rows.getSchema().getFields()));
            }
            MessageSerializer.serialize(stream, batch);
        } catch (IOException e) {
            throw draft.failure(e);
        }
    }

    private Schema named(List<Field> columns) {
        return new Schema(IntStream.range(0, columns.size())
                .mapToObj(i -> new Field(
                        task.fragment().schema().get(i).name(),
                        columns.get(i).getFieldType(),
                        columns.get(i).getChildren()))
                .toList());
    }
}
