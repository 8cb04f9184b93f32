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

/**
 * The services that own jobs in one home, as seen by one of them. Each holds a lock on a file that says how to reach
 * it. The operating system drops that lock when the process ends, however it ends, so no heartbeat is needed, and a
 * service that is merely paused is never taken for dead.
 */
public final class Owners {
    private static final String SUFFIX = ".owner";

    private final String self = UUID.randomUUID().toString();
    private final Token token = Token.generate();
    private final Path folder;
    private final FileChannel held;

    private Owners(Path folder) throws IOException {
        this.folder = folder;
        // Locked before it gets the name that others look for, or they would find it dead.
        Path draft = folder.resolve(self);
        this.held = Home.openPrivate(draft);
        held.lock();
        Files.move(draft, file(self), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Adds this service to the home's owners. */
    public static Owners join(Home home) throws IOException {
        return new Owners(home.owners());
    }

    public String self() {
        return self;
    }

    /** The token that other owners present to this one. Their users' tokens may differ from ours. */
    public Token token() {
        return token;
    }

    /** Tells the others where this service listens. */
    public void announce(URI url) throws IOException {
        held.write(ByteBuffer.wrap(Json.write(new Address(url, token)).getBytes(StandardCharsets.UTF_8)));
    }

    /** How to reach another owner, if it belongs to this home and has said so. */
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

    /**
     * Offers each dead owner to {@code settle}, and forgets those for which it returns true. Only one service at a time
     * is offered a given owner.
     */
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

    /** Leaves as a dead owner would, so that the next service settles whatever this one could not. */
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

    /** Where an owner listens, and the token that it takes from other owners. */
    public record Address(URI url, Token token) {}
}
