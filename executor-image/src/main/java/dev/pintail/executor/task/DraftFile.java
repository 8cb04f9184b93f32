package dev.pintail.executor.task;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A local file that is being written, and that is deleted unless it is delivered. */
record DraftFile(Path path, Storage storage) implements AutoCloseable {
    Product deliver(long rows, String folder, String name) {
        Location target = Location.of(folder).child(name);
        DataSize size = size();
        storage.upload(path, target);
        return new Product(rows, List.of(), List.of(), List.of(new Product.WrittenFile(target.toString(), size)));
    }

    static Product nothing() {
        return new Product(0, List.of(), List.of(), List.of());
    }

    PintailException failure(IOException cause) {
        return IoFailures.of(new Location.Local(path), cause);
    }

    @Override
    public void close() {
        storage.delete(new Location.Local(path));
    }

    private DataSize size() {
        try {
            return new DataSize(Files.size(path));
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
