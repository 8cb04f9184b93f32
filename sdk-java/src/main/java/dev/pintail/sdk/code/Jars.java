package dev.pintail.sdk.code;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Makes the jars that are uploaded. The same files always give the same bytes. */
final class Jars {
    private static final DataSize LARGEST = DataSize.ofMebibytes(512);
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** A JVM keeps the classes that it has loaded, so what it saw first stays true of the running program. */
    private static final Map<Path, Optional<Content>> SEEN = new ConcurrentHashMap<>();

    private Jars() {}

    /** The user's part of a jar or class folder, unless there is none. Each is read once in the life of this JVM. */
    static Optional<Content> of(Path entry) {
        return SEEN.computeIfAbsent(entry, path -> {
            try {
                return Files.isDirectory(path) ? ofFolder(path) : ofJar(path);
            } catch (IOException | UncheckedIOException e) {
                throw Content.unreadable(path, e);
            }
        });
    }

    static Content of(Map<String, byte[]> files) {
        try {
            return pack(files.keySet(), name -> new ByteArrayInputStream(Objects.requireNonNull(files.get(name))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<Content> ofFolder(Path folder) throws IOException {
        List<String> files;
        try (Stream<Path> paths = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            files = SdkFiles.without(paths.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString())
                    .toList());
        }
        requireFit(
                folder,
                files.stream()
                        .mapToLong(name -> folder.resolve(name).toFile().length())
                        .sum());
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(pack(files, name -> Files.newInputStream(folder.resolve(name))));
    }

    private static Optional<Content> ofJar(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<String> all = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
            List<String> files = SdkFiles.without(all);
            if (files.stream().allMatch(Jars::onlyDescribes)) {
                return Optional.empty();
            }
            requireFit(
                    jar,
                    files.stream()
                            .mapToLong(name -> zip.getEntry(name).getCompressedSize())
                            .sum());
            return Optional.of(
                    files.size() == all.size()
                            ? Content.of(jar)
                            : pack(files, name -> zip.getInputStream(zip.getEntry(name))));
        }
    }

    /** Whether the file is about its jar, and of no use to the program. */
    private static boolean onlyDescribes(String file) {
        return file.matches("META-INF/(MANIFEST\\.MF|maven/.*|[^/]*(LICENSE|NOTICE)[^/]*)");
    }

    private static void requireFit(Path entry, long bytes) {
        if (bytes > LARGEST.bytes()) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "%s is on the class path, but holds more than the %s that can be sent to the executors. Keep data elsewhere"
                            .formatted(entry, LARGEST));
        }
    }

    private static Content pack(Collection<String> files, Opener opener) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
            jar.setLevel(Deflater.BEST_SPEED);
            for (String name : new TreeSet<>(files)) {
                ZipEntry entry = new ZipEntry(name);
                entry.setTimeLocal(FIXED_TIME);
                jar.putNextEntry(entry);
                try (InputStream file = opener.open(name)) {
                    file.transferTo(jar);
                }
            }
        }
        return Content.of(bytes.toByteArray());
    }

    private interface Opener {
        InputStream open(String name) throws IOException;
    }
}
