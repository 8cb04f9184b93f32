package dev.pintail.controlplane.home;

import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** The owners that share a home. Each holds a lock on a file that says how to reach it. */
final class FileOwners implements Owners {
    private static final String SUFFIX = ".owner";

    private final String self = UUID.randomUUID().toString();
    private final Token token = Token.generate();
    private final Path folder;
    private final FileChannel held;

    FileOwners(Path folder) throws IOException {
        this.folder = folder;
        // Locked before it gets the name that others look for, or they would find it dead.
        Path draft = folder.resolve(self);
        this.held = Home.openPrivate(draft);
        held.lock();
        Files.move(draft, file(self), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public String self() {
        return self;
    }

    @Override
    public Token token() {
        return token;
    }

    @Override
    public void announce(URI url) throws IOException {
        held.write(ByteBuffer.wrap(Json.write(new Address(url, token)).getBytes(StandardCharsets.UTF_8)));
    }

    @Override
    public Optional<Address> address(String owner) {
        // Closing any handle on our own file would drop our lock.
        if (owner.equals(self)) {
            return Optional.empty();
        }
        try {
            return Optional.of(Files.readString(file(owner)))
                    .filter(text -> !text.isEmpty())
                    .map(text -> Json.read(text, Address.class));
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void buryDead(Predicate<String> settle) throws IOException {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
            for (Path file : files) {
                String owner = file.getFileName().toString().replace(SUFFIX, "");
                if (!owner.equals(self)) {
                    buryIfDead(owner, settle);
                }
            }
        }
    }

    @Override
    public void leave() throws IOException {
        held.close();
    }

    private void buryIfDead(String owner, Predicate<String> settle) throws IOException {
        try (FileChannel channel = FileChannel.open(file(owner), StandardOpenOption.WRITE);
                FileLock lock = channel.tryLock()) {
            if (lock != null && settle.test(owner)) {
                Files.delete(file(owner));
            }
        } catch (NoSuchFileException | OverlappingFileLockException ignored) {
            // Another service has buried it, or it lives in this very process.
        }
    }

    private Path file(String owner) {
        return folder.resolve(owner + SUFFIX);
    }
}
