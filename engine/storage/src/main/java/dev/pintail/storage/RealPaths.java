package dev.pintail.storage;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** Works out where absolute paths lead, whether or not anything is there. */
final class RealPaths {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private RealPaths() {}

    /** The path with every link followed, even one to nothing; empty if its links go round or cannot be read. */
    static Optional<Path> of(Path path) {
        try {
            Path next = path;
            for (int links = 0; links < MOST_LINKS; links++) {
                Path present = next;
                Path absent = Path.of("");
                while (!Files.exists(present, LinkOption.NOFOLLOW_LINKS)) {
                    absent = present.getFileName().resolve(absent);
                    present = Objects.requireNonNull(present.getParent());
                }
                if (Files.exists(present)) {
                    // What ".." means after a name depends on what is one day put there.
                    return Iterables.contains(absent, Path.of(".."))
                            ? Optional.empty()
                            : Optional.of(present.toRealPath().resolve(absent).normalize());
                }
                next = present.resolveSibling(Files.readSymbolicLink(present)).resolve(absent);
            }
            return Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** As {@link #of}, but does not follow the last name. */
    static Optional<Path> ofEntry(Path path) {
        Path folder = path.getParent();
        return folder == null ? Optional.of(path) : of(folder).map(real -> real.resolve(path.getFileName()));
    }
}
