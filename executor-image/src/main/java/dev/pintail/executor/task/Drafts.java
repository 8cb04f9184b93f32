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

/** A local folder of files that are being written. Those that are not delivered are deleted with it. */
record Drafts(Path folder, Storage storage) implements AutoCloseable {
    /** Makes the folder, and returns it. */
    Path create() {
        try {
            return Files.createDirectories(folder);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Moves a file to a name, which may have folders in it, under the destination. */
    Product.WrittenFile deliver(Path file, String destination, String name) {
        Location root = Location.of(destination);
        try {
            DataSize size = new DataSize(Files.size(file));
            storage.upload(file, root, name);
            return new Product.WrittenFile(root.child(name).toString(), size);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    PintailException failure(IOException cause) {
        return IoFailures.of(new Location.Local(folder), cause);
    }

    @Override
    public void close() {
        storage.deleteFolder(new Location.Local(folder));
    }
}
