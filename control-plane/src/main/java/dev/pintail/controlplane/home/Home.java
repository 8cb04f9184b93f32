package dev.pintail.controlplane.home;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Set;

/** The layout of the home folder. What this class creates, only the user can read. */
public final class Home {
    private static final FileAttribute<?> PRIVATE_FOLDER =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
    private static final FileAttribute<?> PRIVATE_FILE =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

    private final Path root;

    private Home(Path root) {
        this.root = root;
    }

    /** Opens a home, and creates it if it is missing. */
    public static Home open(Path root) throws IOException {
        Home home = new Home(root.toAbsolutePath().normalize());
        createPrivate(home.owners());
        createPrivate(home.uploads());
        return home;
    }

    /** Creates an empty file to receive an upload, which the caller deletes. */
    public Path newUpload() throws IOException {
        return Files.createTempFile(uploads(), "", ".draft", PRIVATE_FILE);
    }

    /** Deletes the uploads that nothing has been written to since a time. */
    public void deleteUploadsOlderThan(Instant time) throws IOException {
        for (Path upload : MoreFiles.listFiles(uploads())) {
            if (Instant.ofEpochMilli(upload.toFile().lastModified()).isBefore(time)) {
                Files.deleteIfExists(upload);
            }
        }
    }

    /** The SQLite file. It is created here, because SQLite would let others read it. */
    public Path database() throws IOException {
        Path file = root.resolve("pintail.db");
        if (Files.notExists(file)) {
            openPrivate(file).close();
        }
        return file;
    }

    /** The token that commands find here. The first service to ask generates it. */
    public Token token() throws IOException {
        return generated("token");
    }

    /** The key that encrypts the secrets in the home's database. The first service to ask generates it. */
    public Token secretsKey() throws IOException {
        return generated("secrets.key");
    }

    private Token generated(String name) throws IOException {
        Path file = root.resolve(name);
        return exclusively(() -> {
            if (Files.notExists(file)) {
                // Renamed into place, so that a command never reads half of it.
                Path draft = Files.createTempFile(root, name, ".new", PRIVATE_FILE);
                Files.writeString(draft, Token.generate().secret() + "\n", StandardOpenOption.SYNC);
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
            return Token.parse(Files.readString(file), file.toString());
        });
    }

    /** Runs a short step while no other service on this home runs one. */
    public <T> T exclusively(Step<T> step) throws IOException {
        // A file lock belongs to the whole process, so threads need a lock of their own.
        synchronized (Home.class) {
            try (FileChannel channel = openPrivate(root.resolve("setup.lock"));
                    var _ = channel.lock()) {
                return step.run();
            }
        }
    }

    Path owners() {
        return root.resolve("owners");
    }

    private Path uploads() {
        return root.resolve("uploads");
    }

    static void createPrivate(Path folder) throws IOException {
        Files.createDirectories(folder, PRIVATE_FOLDER);
    }

    static FileChannel openPrivate(Path file) throws IOException {
        return FileChannel.open(file, Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE), PRIVATE_FILE);
    }

    /** Work on the home's files. */
    @FunctionalInterface
    public interface Step<T> {
        T run() throws IOException;
    }
}
