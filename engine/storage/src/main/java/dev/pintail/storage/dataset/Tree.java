package dev.pintail.storage.dataset;

import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a folder and its partition folders hold, hidden names included.
 *
 * @param partitions the partition folders that were listed, each before those within it
 * @param others the folders that were not listed
 */
record Tree(Location root, List<StoredFile> files, List<Location> partitions, List<Location> others) {
    /** Everything that is there, whether or not it has been committed. */
    static Tree list(Storage storage, Location root) {
        return list(storage, root, PartitionFolders::isPartition);
    }

    /** As {@link #list}, but lists no folder within the root. */
    static Tree top(Storage storage, Location root) {
        return list(storage, root, _ -> false);
    }

    private static Tree list(Storage storage, Location root, Predicate<Location> enters) {
        List<StoredFile> files = new ArrayList<>();
        List<Location> partitions = new ArrayList<>();
        List<Location> others = new ArrayList<>();
        List<Location> level = List.of(root);
        while (!level.isEmpty()) {
            int listed = partitions.size();
            for (Listing listing : Parallel.map(level, storage::list)) {
                files.addAll(listing.files());
                listing.folders().forEach(folder -> (enters.test(folder) ? partitions : others).add(folder));
            }
            level = List.copyOf(partitions.subList(listed, partitions.size()));
        }
        return new Tree(root, files, partitions, others);
    }

    static boolean isHidden(String name) {
        return (name.startsWith("_") && !name.contains("=")) || name.startsWith(".");
    }

    /** The files that are not hidden. */
    List<StoredFile> data() {
        return files.stream().filter(file -> !isHidden(file.name())).toList();
    }

    /** The relative names of the files that are not hidden. */
    Stream<String> dataNames() {
        return data().stream().map(file -> nameOf(file.location()));
    }

    /** The folders that were not listed and are not hidden. */
    Stream<Location> nested() {
        return others.stream().filter(folder -> !isHidden(folder.name()));
    }

    /** The relative name of something that is not hidden, other than a partition folder. */
    Optional<String> firstVisible() {
        return Stream.concat(dataNames(), nested().map(this::nameOf)).findFirst();
    }

    /** The name of something in this tree, relative to the root. */
    String nameOf(Location inside) {
        return nameOf(root, inside);
    }

    static String nameOf(Location root, Location inside) {
        String prefix = root.toString();
        return inside.toString().substring(prefix.length() + (prefix.endsWith("/") ? 0 : 1));
    }

    /** The files that have these relative names. */
    List<StoredFile> named(List<String> names) {
        Set<String> wanted = Set.copyOf(names);
        return files.stream()
                .filter(file -> wanted.contains(nameOf(file.location())))
                .toList();
    }

    /** Those of these relative names that no file has. */
    List<String> absent(List<String> names) {
        Set<String> present =
                files.stream().map(file -> nameOf(file.location())).collect(Collectors.toSet());
        return names.stream().filter(name -> !present.contains(name)).toList();
    }
}
