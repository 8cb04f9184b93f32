package dev.pintail.storage;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/** Files on this machine. */
final class LocalStore implements Store {
    private final Confinement confinement;

    /** Takes what says which links a listing may follow. */
    LocalStore(Confinement confinement) {
        this.confinement = confinement;
    }

    @Override
    public Optional<StoredFile> find(Location file) throws IOException {
        try {
            BasicFileAttributes attributes = Files.readAttributes(path(file), BasicFileAttributes.class);
            return attributes.isRegularFile()
                    ? Optional.of(new StoredFile(file, version(attributes), new DataSize(attributes.size())))
                    : Optional.empty();
        } catch (AccessDeniedException e) {
            throw e;
        } catch (FileSystemException absent) {
            return Optional.empty();
        }
    }

    private static String version(BasicFileAttributes attributes) {
        return attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS) + "-" + attributes.size() + "-"
                + Objects.hashCode(attributes.fileKey());
    }

    @Override
    public Listing list(Location folder) throws IOException {
        List<StoredFile> files = new ArrayList<>();
        List<Location> folders = new ArrayList<>();
        if (Files.isDirectory(path(folder))) {
            for (Path entry : MoreFiles.listFiles(path(folder))) {
                Location location = new Location.Local(entry);
                if (Files.isSymbolicLink(entry) && !confinement.allows(location, Confinement.Use.READ)) {
                    // A folder has no size to give away, and whoever would use it must list it, which is refused.
                    folders.add(location);
                } else if (Files.isDirectory(entry)) {
                    folders.add(location);
                } else if (!location.name().startsWith(".") && Files.isSymbolicLink(entry) && !Files.exists(entry)) {
                    // Leaving a broken link out would leave its rows out unnoticed.
                    throw new PintailException(
                            ErrorCode.PATH_NOT_FOUND, location + " is a link to a path that does not exist");
                } else {
                    find(location).ifPresent(files::add);
                }
            }
        }
        return new Listing(files, folders);
    }

    @Override
    public boolean exists(Location folder) {
        return Files.isDirectory(path(folder));
    }

    @Override
    public void createFolder(Location folder) throws IOException {
        Files.createDirectories(path(folder));
    }

    @Override
    public InputStream open(Location file) throws IOException {
        return Files.newInputStream(path(file));
    }

    @Override
    public InputStream open(StoredFile file, ByteRange range) throws IOException {
        if (!find(file.location()).equals(Optional.of(file))) {
            throw file.changed();
        }
        return Channels.newInputStream(FileChannel.open(path(file.location())).position(range.start()));
    }

    @Override
    public void upload(Path source, Location target) throws IOException {
        Path draft = draft(target);
        try {
            // Between disks this first move is a copy, which must not be seen half done.
            Files.move(source, draft);
            Files.move(draft, path(target), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public void uploadIfAbsent(Path source, Location target) throws IOException {
        var _ = createFrom(target, draft -> Files.copy(source, draft));
    }

    @Override
    public void write(Location file, ByteSource content) throws IOException {
        MoreFiles.createParentDirectories(path(file));
        Path draft = draft(file);
        try {
            content.copyTo(MoreFiles.asByteSink(draft));
            Files.move(force(draft), path(file), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public boolean create(Location file, byte[] content) throws IOException {
        return createFrom(file, draft -> Files.write(draft, content));
    }

    private static boolean createFrom(Location file, Drafting drafting) throws IOException {
        Path draft = draft(file);
        try {
            // Unlike a rename, a link fails if the name is taken.
            Files.createLink(path(file), force(drafting.write(draft)));
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public void publish(StoredFile source, Location target) throws IOException {
        MoreFiles.createParentDirectories(path(target));
        Files.move(force(path(source.location())), path(target), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Location file) throws IOException {
        try {
            Files.deleteIfExists(path(file));
        } catch (DirectoryNotEmptyException inUse) {
            // Something else has been put there, and the contract is to leave it.
            return;
        }
    }

    @Override
    public void deleteFolder(Location folder) throws IOException {
        if (Files.exists(path(folder), LinkOption.NOFOLLOW_LINKS)) {
            MoreFiles.deleteRecursively(path(folder), RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Creates the folders of a file's relative name, one by one, so as never to bring back a deleted root. */
    static void createWithin(Path root, Path name) throws IOException {
        for (int depth = 1; depth < name.getNameCount(); depth++) {
            try {
                Files.createDirectory(root.resolve(name.subpath(0, depth)));
            } catch (FileAlreadyExistsException there) {
                // An earlier file, or another task, has made it.
            }
        }
    }

    /** Waits for the disk, so that a power cut cannot leave old files deleted and new ones empty. */
    private static Path force(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
        return file;
    }

    private static Path draft(Location file) {
        return path(file).resolveSibling(".pintail-" + UUID.randomUUID());
    }

    private static Path path(Location location) {
        return ((Location.Local) location).path();
    }

    private interface Drafting {
        /** Fills the draft, and returns it. */
        Path write(Path draft) throws IOException;
    }
}
