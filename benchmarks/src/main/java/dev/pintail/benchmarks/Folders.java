package dev.pintail.benchmarks;

import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Folders of generated data. */
final class Folders {
    private Folders() {}

    /** Fills a folder. */
    interface Filler {
        void fill(Path folder) throws IOException;
    }

    /** Fills the folder, unless it is there already. Only a whole one gets the name. */
    static Path generate(Path folder, Filler filler) throws IOException {
        if (!Files.exists(folder)) {
            Path draft = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "draft");
            filler.fill(draft);
            Files.move(draft, folder);
        }
        return folder;
    }

    static void readIntoPageCache(Path folder) throws IOException {
        for (Path file : files(folder)) {
            Files.copy(file, OutputStream.nullOutputStream());
        }
    }

    static DataSize size(Path folder) throws IOException {
        return new DataSize(
                files(folder).stream().mapToLong(file -> file.toFile().length()).sum());
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }
}
