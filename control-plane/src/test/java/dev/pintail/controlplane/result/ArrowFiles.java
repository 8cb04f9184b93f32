package dev.pintail.controlplane.result;

import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** Result files, as a task would write them. */
public final class ArrowFiles {
    public static final List<Field> NUMBERS = List.of(new Field("n", Primitive.BIGINT));

    private ArrowFiles() {}

    /** Writes the numbers from {@code from} up to {@code to}, in batches of 1,000. */
    public static Path numbers(Path file, long from, long to) throws IOException {
        try (BufferAllocator allocator = new RootAllocator();
                BigIntVector vector = new BigIntVector("n", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.of(vector);
                ArrowStreamWriter writer = new ArrowStreamWriter(root, null, Files.newOutputStream(file))) {
            writer.start();
            for (long start = from; start < to; start += 1000) {
                int count = (int) Math.min(1000, to - start);
                for (int row = 0; row < count; row++) {
                    vector.setSafe(row, start + row);
                }
                root.setRowCount(count);
                writer.writeBatch();
            }
        }
        return file;
    }

    static Result result(Outcome.Rows rows, List<Path> files) {
        return Result.ofFiles(
                rows, files.stream().<Location>map(Location.Local::new).toList(), new Storage());
    }
}
