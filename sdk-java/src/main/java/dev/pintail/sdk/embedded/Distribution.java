package dev.pintail.sdk.embedded;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the files from which an embedded service runs. */
public final class Distribution {
    private static final String PROPERTY = "pintail.distribution";
    /** The folder that holds the distribution within the artifact {@code pintail-embedded}. */
    private static final String ROOT = "pintail/";

    private Distribution() {}

    /**
     * The folder of a distribution: the one that the system property {@code pintail.distribution} names, as it does under
     * {@code pintail run}, or else that of {@code pintail-embedded}, which is unpacked once into {@code PINTAIL_HOME}.
     *
     * @throws PintailException saying what to add, if there is neither
     */
    public static Path locate() {
        String named = System.getProperty(PROPERTY);
        return named != null
                ? Path.of(named)
                : unpack(
                        Distribution.class.getClassLoader(),
                        Environment.system().home().resolve("distributions"));
    }

    static Path unpack(ClassLoader loader, Path cache) {
        URL launcher = loader.getResource(ROOT + "bin/pintail-service");
        try {
            if (launcher == null || !(launcher.openConnection() instanceof JarURLConnection artifact)) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST,
                        "There is no service to use. For an embedded one, add the dependency dev.pintail:pintail-embedded"
                                + " (in test scope, for tests) or start the program with 'pintail run'. For a server, set PINTAIL_URL");
            }
            // The shared JarFile is the class loader's, and must not be closed.
            artifact.setUseCaches(false);
            try (ZipFile jar = artifact.getJarFile()) {
                return unpackOnce(jar, cache);
            }
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE, "Cannot unpack the embedded service into " + cache + ": " + e, e);
        }
    }

    /** Each process that finds nothing unpacks a copy aside and renames it, so a folder that is there is whole. */
    private static Path unpackOnce(ZipFile jar, Path cache) throws IOException {
        List<? extends ZipEntry> files = jar.stream()
                .filter(entry -> entry.getName().startsWith(ROOT) && !entry.isDirectory())
                .toList();
        Path folder = cache.resolve(fingerprint(files));
        if (Files.isDirectory(folder)) {
            return folder;
        }
        // This may be the first use of the home, which will hold a token.
        Files.createDirectories(
                cache, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Path copy = Files.createTempDirectory(cache, "unpacking-");
        try {
            for (ZipEntry file : files) {
                extract(jar, file, copy);
            }
            Files.move(copy, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            delete(copy);
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        }
        return folder;
    }

    /** Tells builds apart by the jar's own checksums, without reading hundreds of megabytes. */
    private static String fingerprint(List<? extends ZipEntry> files) {
        String listing = files.stream()
                .map(file -> file.getName() + " " + file.getSize() + " " + file.getCrc())
                .sorted()
                .collect(Collectors.joining("\n"));
        return UUID.nameUUIDFromBytes(listing.getBytes(StandardCharsets.UTF_8)).toString();
    }

    private static void extract(ZipFile jar, ZipEntry file, Path folder) throws IOException {
        Path target = folder.resolve(file.getName().substring(ROOT.length())).normalize();
        if (!target.startsWith(folder.normalize())) {
            throw new IOException(file.getName() + " lies outside the distribution");
        }
        Files.createDirectories(target.getParent());
        try (InputStream content = jar.getInputStream(file)) {
            Files.copy(content, target);
        }
        if (file.getName().startsWith(ROOT + "bin/")) {
            Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
