package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the data files that a path names. A folder that is being overwritten shows all old files or all new ones. */
public final class DataFiles {
    private static final int MAX_LISTINGS = 20;
    private static final Map<String, String> TABLE_FORMATS = Map.of(
            "_delta_log",
            "a Delta Lake table",
            ".hoodie",
            "a Hudi table",
            "_spark_metadata",
            "the output of a Spark stream");

    private final Storage storage;

    public DataFiles(Storage storage) {
        this.storage = storage;
    }

    /**
     * The files of a file, folder or glob, in order of name, less those whose names start with {@code _} or {@code .}.
     * A name that exists is taken literally even if it looks like a glob.
     *
     * @return at least one file
     * @throws PintailException {@code PATH_NOT_FOUND} if there is none; {@code UNSUPPORTED} for a folder whose files
     *     alone are not its table
     */
    public List<StoredFile> at(Location path) {
        List<StoredFile> files = literal(path);
        if (files.isEmpty() && Glob.isPattern(path.toString())) {
            files = matching(path);
        }
        if (!files.isEmpty()) {
            return files;
        }
        String problem = Glob.isPattern(path.toString()) ? "No files match " : "Path does not exist: ";
        boolean exists = path instanceof Location.Local(Path local)
                ? Files.exists(local)
                : !storage.list(path).isEmpty();
        throw new PintailException(ErrorCode.PATH_NOT_FOUND, (exists ? "There are no data files in " : problem) + path);
    }

    private List<StoredFile> literal(Location path) {
        return storage.find(path).map(List::of).orElseGet(() -> inFolder(path, path));
    }

    private List<StoredFile> matching(Location pattern) {
        Listing matches = expand(pattern);
        return Stream.concat(
                        matches.files().stream(),
                        Parallel.map(matches.folders(), folder -> inFolder(folder, pattern)).stream()
                                .flatMap(List::stream))
                .sorted(Comparator.comparing(file -> file.location().toString()))
                .toList();
    }

    private Listing expand(Location pattern) {
        Location parent = pattern.parent().orElseThrow();
        List<Location> parents =
                Glob.isPattern(parent.toString()) ? expand(parent).folders() : List.of(parent);
        Predicate<String> matches = Glob.matcher(pattern.name());
        List<Listing> listings = Parallel.map(parents, this::visible);
        return new Listing(
                listings.stream()
                        .flatMap(listing -> listing.files().stream())
                        .filter(file -> matches.test(file.name()))
                        .toList(),
                listings.stream()
                        .flatMap(listing -> listing.folders().stream())
                        .filter(folder -> matches.test(folder.name()))
                        .toList());
    }

    /** Takes the path or glob that led to the folder, so that advice covers all that the user asked for. */
    private List<StoredFile> inFolder(Location folder, Location asked) {
        Listing listing = visible(folder);
        for (Location child : listing.folders()) {
            if (child.name().contains("=")) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "%s is partitioned into Hive-style folders, such as '%s', which are not supported. To read all the files without the partition columns, use the glob %s. To read some partitions, put their names in place of the stars"
                                .formatted(folder, child.name(), partitions(asked, child)));
            }
            if (!visible(child).isEmpty()) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "%s holds the folder '%s', and nested folders are not read. Choose the files with a glob such as %s"
                                .formatted(folder, child.name(), asked.child("*")));
            }
        }
        return listing.files();
    }

    /** A glob with a star for this partition's level and for each one below it. */
    private Location partitions(Location above, Location partition) {
        Location glob = above.child("*");
        return storage.list(partition).folders().stream()
                .filter(child -> child.name().contains("="))
                .findFirst()
                .map(child -> partitions(glob, child))
                .orElse(glob);
    }

    private Listing visible(Location folder) {
        Listing listing = committed(folder);
        listing.folders().forEach(child -> refuseTableFormat(folder, child));
        return new Listing(
                listing.files().stream().filter(file -> !isHidden(file.name())).toList(),
                listing.folders().stream()
                        .filter(child -> !isHidden(child.name()))
                        .toList());
    }

    private void refuseTableFormat(Location folder, Location child) {
        boolean iceberg = child.name().equals("metadata")
                && storage.list(child).files().stream()
                        .anyMatch(file -> file.name().contains(".metadata.json"));
        String kind = iceberg ? "an Iceberg table" : TABLE_FORMATS.get(child.name());
        if (kind != null) {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED,
                    folder + " is " + kind + ", which is not supported. Its files alone would give wrong rows");
        }
    }

    /** A listing is not a snapshot, so one that shows a writer at work counts only once it has been seen twice. */
    private Listing committed(Location folder) {
        Listing listing = storage.list(folder);
        for (int attempt = 0; attempt < MAX_LISTINGS; attempt++) {
            boolean marked =
                    listing.files().stream().anyMatch(file -> file.name().equals(Marker.NAME));
            if (!marked
                    && listing.folders().stream()
                            .noneMatch(child -> child.name().startsWith(Destinations.STAGING_PREFIX))) {
                return listing;
            }
            Optional<Marker> marker = Marker.read(storage, folder);
            Listing again = storage.list(folder);
            if (again.equals(listing) && marker.isPresent() == marked) {
                Set<StoredFile> superseded =
                        Set.copyOf(marker.map(found -> found.superseded(again)).orElse(List.of()));
                return new Listing(
                        again.files().stream()
                                .filter(file -> !superseded.contains(file))
                                .toList(),
                        again.folders());
            }
            listing = again;
        }
        throw new PintailException(ErrorCode.INPUT_CHANGED, folder + " is being overwritten. Run the job again");
    }

    private static boolean isHidden(String name) {
        return (name.startsWith("_") && !name.contains("=")) || name.startsWith(".");
    }
}
