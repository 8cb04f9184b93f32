package dev.pintail.executor.kernel;

import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A configured instance of the kernel, which one {@link Kernel} uses at a time.
 *
 * @param spillFolder made by the kernel if it has to spill, and removed when it closes
 */
record Instance(
        Connections connections,
        JavaFunctions functions,
        KernelSettings settings,
        ReadableFiles files,
        Path spillFolder) {
    /**
     * Readies it for another query after one with these peaks, and returns false if it can serve no more. A folder to write in
     * belongs to one attempt, so no later query has a use for an instance with one.
     */
    boolean renewAfter(Peaks peaks) {
        return settings.outputs().isEmpty() && (peaks.areSlight() || connections.advance());
    }

    /** Whether it has so little left of its query, in footers and on disk, that it may stay open. */
    boolean canIdle() {
        return files.areFew() && !Files.exists(spillFolder);
    }

    void close() {
        connections.close();
    }
}
