package dev.pintail.controlplane.home;

import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Uploaded code and rows, each in a file that is named by its hash and never changes. Even its time of change is part
 * of the version that tasks read, so the time of its last use is that of an empty file beside it.
 */
public final class Artifacts {
    public static final DataSize LARGEST = DataSize.ofMebibytes(1024);

    private static final String USED = ".used";
    private static final String DRAFT = ".draft";

    private final Home home;
    private final DataSize largest;
    private final InstantSource clock;

    public Artifacts(Home home, DataSize largest, InstantSource clock) {
        this.home = home;
        this.largest = largest;
        this.clock = clock;
    }

    /** Where an artifact is, if it has been uploaded. */
    public Path file(Artifact artifact) {
        return home.artifacts().resolve(artifact.hash());
    }

    /** Says whether the artifact is here, and if so counts this as a use. */
    public boolean use(Artifact artifact) throws IOException {
        return home.exclusively(() -> {
            boolean present = Files.exists(file(artifact));
            if (present) {
                markUsed(artifact);
            }
            return present;
        });
    }

    /**
     * Stores the content, which appears whole or not at all.
     *
     * @throws PintailException if it is too large, or does not have the artifact's hash
     */
    public void put(Artifact artifact, InputStream content) throws IOException {
        Path draft = Files.createTempFile(home.artifacts(), "", DRAFT);
        try {
            String hash = write(content, draft);
            if (!hash.equals(artifact.hash())) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST, "The content's SHA-256 is " + hash + ", not " + artifact.hash());
            }
            home.exclusively(() -> {
                markUsed(artifact);
                return Files.exists(file(artifact))
                        ? draft
                        : Files.move(draft, file(artifact), StandardCopyOption.ATOMIC_MOVE);
            });
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Deletes the artifacts last used before a time, and uploads abandoned by then. Being needed counts as a use. */
    public void deleteUnusedSince(Instant time, Predicate<Artifact> needed) throws IOException {
        for (Path draft : olderThan(time, DRAFT)) {
            Files.deleteIfExists(draft);
        }
        for (Path mark : olderThan(time, USED)) {
            Artifact artifact = new Artifact(mark.getFileName().toString().replace(USED, ""));
            if (needed.test(artifact)) {
                var _ = use(artifact);
            } else {
                // Looked at again under the lock, since it may have been used meanwhile.
                home.exclusively(() -> {
                    if (isOlder(mark, time)) {
                        Files.deleteIfExists(file(artifact));
                        Files.delete(mark);
                    }
                    return mark;
                });
            }
        }
    }

    /** Writes the content durably, and returns its hash. */
    private String write(InputStream content, Path file) throws IOException {
        HashingInputStream hashed =
                new HashingInputStream(Hashing.sha256(), ByteStreams.limit(content, largest.bytes() + 1));
        try (FileChannel channel = Home.openPrivate(file)) {
            if (hashed.transferTo(Channels.newOutputStream(channel)) > largest.bytes()) {
                throw new PintailException(ErrorCode.LIMIT_EXCEEDED, "An artifact may be at most " + largest);
            }
            channel.force(false);
        }
        return hashed.hash().toString();
    }

    private void markUsed(Artifact artifact) throws IOException {
        Path mark = home.artifacts().resolve(artifact.hash() + USED);
        Home.openPrivate(mark).close();
        Files.setLastModifiedTime(mark, FileTime.from(clock.instant()));
    }

    private List<Path> olderThan(Instant time, String suffix) throws IOException {
        List<Path> old = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(home.artifacts(), "*" + suffix)) {
            for (Path file : files) {
                if (isOlder(file, time)) {
                    old.add(file);
                }
            }
        }
        return old;
    }

    private static boolean isOlder(Path file, Instant time) throws IOException {
        try {
            return Files.getLastModifiedTime(file).toInstant().isBefore(time);
        } catch (NoSuchFileException gone) {
            return false;
        }
    }
}
