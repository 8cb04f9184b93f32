package dev.pintail.e2e.golden;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The golden files and their data, in the tests jar of {@code spark-sql}. */
final class Suite implements AutoCloseable {
    private static final String INPUT_SUFFIX = ".sql";

    private final FileSystem jar;

    Suite(Path jar) throws IOException {
        this.jar = FileSystems.newFileSystem(jar);
    }

    /** The files whose names are accepted, in order of name. */
    List<GoldenFile> files(Predicate<String> names) throws IOException {
        Path inputs = jar.getPath("sql-tests/inputs");
        try (Stream<Path> paths = Files.walk(inputs)) {
            return paths.map(path -> inputs.relativize(path).toString())
                    .filter(path -> path.endsWith(INPUT_SUFFIX))
                    .map(path -> path.substring(0, path.length() - INPUT_SUFFIX.length()))
                    .filter(names.and(name -> Files.exists(results(name))))
                    .sorted()
                    .map(name -> GoldenFile.parse(name, read(inputs.resolve(name + INPUT_SUFFIX)), read(results(name))))
                    .toList();
        }
    }

    Path data(String name) {
        return jar.getPath("test-data/postgresql", name);
    }

    @Override
    public void close() throws IOException {
        jar.close();
    }

    /** Java prints some numbers and dates differently since version 21, and some files have results for that. */
    private Path results(String name) {
        Path modern = jar.getPath("sql-tests/results", name + ".sql.out.java21");
        return Files.exists(modern) ? modern : jar.getPath("sql-tests/results", name + ".sql.out");
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
