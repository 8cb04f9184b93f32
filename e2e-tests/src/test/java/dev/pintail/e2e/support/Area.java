package dev.pintail.e2e.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** A folder or an S3 prefix, which a test reads and writes without Pintail's help. */
public interface Area {
    /** How to name a file or folder of this area to Pintail. */
    String path(String name);

    void put(String name, Path content) throws IOException;

    /** Every file, hidden ones too, by its name within this area, in order. */
    List<String> files() throws IOException;

    /** A local folder. */
    record Local(Path folder) implements Area {
        @Override
        public String path(String name) {
            return folder.resolve(name).toString();
        }

        @Override
        public void put(String name, Path content) throws IOException {
            Path file = folder.resolve(name);
            Files.createDirectories(file.getParent());
            Files.copy(content, file, StandardCopyOption.REPLACE_EXISTING);
        }

        @Override
        public List<String> files() throws IOException {
            try (Stream<Path> paths = Files.walk(folder)) {
                return paths.filter(Files::isRegularFile)
                        .map(file -> folder.relativize(file).toString())
                        .sorted()
                        .toList();
            }
        }
    }
}
