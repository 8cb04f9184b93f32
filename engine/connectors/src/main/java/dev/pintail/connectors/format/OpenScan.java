package dev.pintail.connectors.format;

import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;

/** One task's part of a table, ready for the kernel. Its files stay in place until it is closed. */
public interface OpenScan extends AutoCloseable {
    /**
     * A kernel SELECT of the splits' rows, in order. Its columns are named by {@link KernelSql#column} and have the
     * types that {@link KernelSql#type} gives; if the scan has no columns, there is one constant column.
     */
    String sql();

    /** The absolute paths that the kernel must be allowed to read. */
    List<Path> files();

    /** The rows that the query reads from Java. */
    default List<RowFeed> feeds() {
        return List.of();
    }

    /** What was fetched from object storage. */
    DataSize fetched();

    /** Rewrites a kernel error so that it names the user's files and lines, not local copies. */
    String explain(String kernelMessage);

    /**
     * Fails with {@code INPUT_CHANGED} if a file that is read in place has changed. Call it when the kernel has
     * finished, whether or not it succeeded.
     */
    void checkUnchanged();

    @Override
    void close();
}
