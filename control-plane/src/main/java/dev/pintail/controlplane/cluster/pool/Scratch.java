package dev.pintail.controlplane.cluster.pool;

import com.google.common.primitives.Longs;
import io.smallrye.common.io.Files2;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/**
 * One service's folder among those of all the services that share a home. Beside each folder is a file that its
 * service keeps locked. The operating system drops that lock however the service ends, which marks the folder as litter,
 * once the executors that outlive the service to hand over their shuffles have gone too.
 */
final class Scratch {
    private static final Logger LOG = Logger.getLogger(Scratch.class);
    private static final FileAttribute<?> OWNER_ONLY =
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));

    /** Closing any handle on a file drops the process's lock on it, so our own locks must not even be tried. */
    private static final Set<Path> CLAIMED_HERE = ConcurrentHashMap.newKeySet();

    private static final String PROCESS_ID = "pid";
    private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(1);

    private final Path folder;
    private final FileChannel lock;

    private Scratch(Path folder, FileChannel lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** Sweeps away the folders of dead services, and makes one for this service. */
    static Scratch claim(Path root) throws IOException {
        Path shared = Files.createDirectories(root, OWNER_ONLY).toRealPath();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(shared, Files::isDirectory)) {
            for (Path other : folders) {
                if (!CLAIMED_HERE.contains(other)) {
                    sweepIfDead(other);
                }
            }
        }
        // The lock comes first, so that no other service ever sees the folder without it.
        Path folder = shared.resolve(UUID.randomUUID().toString());
        FileChannel lock = FileChannel.open(lockFile(folder), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        lock.lock();
        CLAIMED_HERE.add(folder);
        return new Scratch(Files.createDirectory(folder, OWNER_ONLY), lock);
    }

    /** Removes a file or a tree, without following links. What cannot be removed is left for a later sweep. */
    static void remove(Path path) {
        Files2.deleteRecursivelyQuietlyEvenIfInsecure(path);
    }

    /** Keeps a process's folder from being swept for as long as the process runs. */
    static void keepFor(Process process, Path folder) throws IOException {
        Files.writeString(folder.resolve(PROCESS_ID), Long.toString(process.pid()));
    }

    /** Where an executor's or a program's files go. */
    Path folder(String process) {
        return folder.resolve(process);
    }

    void release() {
        removeWithLockFile(folder);
        CLAIMED_HERE.remove(folder);
        try {
            lock.close();
        } catch (IOException e) {
            LOG.warnf(e, "Could not unlock %s", folder);
        }
    }

    private static void sweepIfDead(Path folder) throws IOException {
        try (FileChannel lock = FileChannel.open(lockFile(folder), StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                return;
            }
            if (isInUse(folder)) {
                Thread.startVirtualThread(() -> sweepOnceUnused(folder));
            } else {
                removeWithLockFile(folder);
            }
        } catch (NoSuchFileException e) {
            LOG.debugf("%s has just been swept, or was never a service's", folder);
        }
    }

    /** A service that is started again at once finds the executors of its last run still handing over. */
    private static void sweepOnceUnused(Path folder) {
        try {
            while (isInUse(folder)) {
                Thread.sleep(BETWEEN_LOOKS);
            }
            removeWithLockFile(folder);
        } catch (IOException | InterruptedException e) {
            LOG.debugf(e, "%s is left for a later sweep", folder);
        }
    }

    /** If another process has since been given the id, the folder only waits for a later sweep. */
    private static boolean isInUse(Path folder) throws IOException {
        try (DirectoryStream<Path> kept =
                Files.newDirectoryStream(folder, own -> Files.exists(own.resolve(PROCESS_ID)))) {
            for (Path own : kept) {
                Long id = Longs.tryParse(Files.readString(own.resolve(PROCESS_ID)));
                // An orphan that has exited has no command, but keeps its id until it is reaped.
                if (id != null
                        && ProcessHandle.of(id)
                                .flatMap(process -> process.info().command())
                                .isPresent()) {
                    return true;
                }
            }
        }
        return false;
    }

    private static void removeWithLockFile(Path folder) {
        remove(folder);
        if (Files.notExists(folder)) {
            remove(lockFile(folder));
        }
    }

    private static Path lockFile(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".lock");
    }
}
