package dev.pintail.storage.cache;

import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;

/** Local files that stay in the cache until this is closed. */
public interface Lease extends AutoCloseable {
    /** One file for each excerpt asked for, in that order. */
    List<Path> files();

    /** What had to be fetched from object storage. */
    DataSize fetched();

    @Override
    void close();
}
