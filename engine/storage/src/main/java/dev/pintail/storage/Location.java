package dev.pintail.storage;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The absolute name of a file or folder. {@link #of} reads back what {@code toString} writes. */
public sealed interface Location {
    /**
     * Reads a path as a user writes it: a local path, or a {@code file:}, {@code s3://} or {@code s3a://} URL. As in
     * Spark, a URL is taken literally, with no percent-decoding.
     */
    static Location parse(String path, Path workingDirectory) {
        Locations.checkSize(path);
        Locations.checkSize(workingDirectory.toString());
        return Locations.parse(path, workingDirectory);
    }

    /** Reads an absolute path or URL. */
    static Location of(String absolute) {
        return Locations.parse(absolute, Path.of("").toAbsolutePath());
    }

    /** The last segment; empty for a root. */
    String name();

    Location child(String name);

    /** The enclosing folder; empty for a root. */
    Optional<Location> parent();

    /** Whether this is the folder or lies beneath it, going by whole names alone. */
    boolean isWithin(Location folder);

    /** This place, and then each folder that encloses it. */
    default Stream<Location> upwards() {
        return Stream.concat(Stream.of(this), parent().stream().flatMap(Location::upwards));
    }

    /** A place on this machine. */
    record Local(Path path) implements Location {
        @Override
        public String name() {
            return Objects.toString(path.getFileName(), "");
        }

        @Override
        public Location child(String name) {
            return new Local(path.resolve(name));
        }

        @Override
        public Optional<Location> parent() {
            return Optional.ofNullable(path.getParent()).map(Local::new);
        }

        @Override
        public boolean isWithin(Location folder) {
            return folder instanceof Local(Path outer) && path.startsWith(outer);
        }

        @Override
        public String toString() {
            return path.toString();
        }
    }

    /** An object or a prefix in a bucket. The key does not end in a slash. */
    record S3(String bucket, String key) implements Location {
        @Override
        public String name() {
            return key.substring(key.lastIndexOf('/') + 1);
        }

        @Override
        public Location child(String name) {
            return new S3(bucket, prefix() + name);
        }

        @Override
        public Optional<Location> parent() {
            return key.isEmpty()
                    ? Optional.empty()
                    : Optional.of(new S3(bucket, key.substring(0, Math.max(0, key.lastIndexOf('/')))));
        }

        @Override
        public boolean isWithin(Location folder) {
            return folder instanceof S3 outer && bucket.equals(outer.bucket) && prefix().startsWith(outer.prefix());
        }

        String prefix() {
            return key.isEmpty() ? "" : key + "/";
        }

        @Override
        public String toString() {
            return "s3://" + bucket + "/" + key;
        }
    }
}
