package dev.pintail.executor.task;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.ToExecutor.RunTask;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.format.ArrowSchemas;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/** Rows for the client or the cache, as an Arrow IPC stream file. Even a task with no rows leaves one, its partition. */
final class ResultOutput implements TaskOutput {
    /** Small batches let a client show the first rows soon, and read the rest in little memory. */
    private static final int ROWS_PER_BATCH = 8192;

    private final RunTask task;
    private final Output.Result output;
    private final Drafts drafts;

    /** A local file is written in its place, since nothing reads it until the attempt has reported its name. */
    private final Optional<Path> inPlace;

    private long size;
    private boolean delivered;

    ResultOutput(RunTask task, Output.Result output, Drafts drafts) {
        this.task = task;
        this.output = output;
        this.drafts = drafts;
        this.inPlace = Location.of(output.folder()) instanceof Location.Local(Path folder)
                ? Optional.of(folder.resolve(name()))
                : Optional.empty();
    }

    @Override
    public long fill(Query query) {
        List<DataType> types = TaskOutput.types(task.fragment());
        BatchSource batches = query.batches(types, Math.min(ROWS_PER_BATCH, TaskOutput.rowsPerBatch(types)));
        Path path = inPlace.orElseGet(() -> drafts.create().resolve(name()));
        try (WritableByteChannel file =
                new BufferedChannel(FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE))) {
            WriteChannel stream = new WriteChannel(file);
            MessageSerializer.serialize(
                    stream, named(ArrowSchemas.exported(types).getFields()));
            long rows = append(batches, stream);
            ArrowStreamWriter.writeEndOfStream(stream, IpcOption.DEFAULT);
            size = stream.getCurrentPosition();
            return rows;
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(path), e);
        }
    }

    @Override
    public Product deliver(long rows) {
        Product.WrittenFile file = inPlace.map(
                        path -> new Product.WrittenFile(new Location.Local(path).toString(), new DataSize(size)))
                .orElseGet(() -> drafts.deliver(drafts.folder().resolve(name()), output.folder(), name()));
        delivered = true;
        return new Product(rows, List.of(), List.of(), List.of(file));
    }

    @Override
    public void close() {
        if (inPlace.isEmpty()) {
            drafts.close();
        } else if (!delivered) {
            drafts.storage().delete(new Location.Local(inPlace.get()));
        }
    }

    private String name() {
        return task.id() + ".arrows";
    }

    private long append(BatchSource batches, WriteChannel stream) throws IOException {
        long rows = 0;
        while (true) {
            try (ArrowRecordBatch batch = batches.next()) {
                if (batch == null) {
                    return rows;
                }
                rows += batch.getLength();
                MessageSerializer.serialize(stream, batch);
                output.excess(new DataSize(stream.getCurrentPosition())).ifPresent(failure -> {
                    throw new PintailException(failure);
                });
            }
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
