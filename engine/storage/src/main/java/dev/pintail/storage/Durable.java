package dev.pintail.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Changes to a disk that a power cut cannot undo once they have returned. */
final class Durable {
    private Durable() {}

    /** Waits until the disk has a file's bytes, or a folder's names. */
    static Path flush(Path place) throws IOException {
        try (FileChannel channel = FileChannel.open(place)) {
            channel.force(false);
        }
        return place;
    }

    static void flushName(Path file) throws IOException {
        flush(Objects.requireNonNull(file.getParent()));
    }

    static void createFoldersAbove(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            createFoldersAbove(folder);
            flushName(Files.createDirectories(folder));
        }
    }
}
