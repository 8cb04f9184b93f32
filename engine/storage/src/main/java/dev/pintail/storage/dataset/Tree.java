package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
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
 * @param locked the folders that have a commit marker: among these, and among those of which the root is a partition
 */
record Tree(
        Location root,
        List<StoredFile> files,
        List<Location> partitions,
        List<Location> others,
        List<Location> locked) {
    private static final int MAX_LISTINGS = 20;

    /** Everything that is there, whether or not it has been committed. */
    static Tree list(Storage storage, Location root) {
        return list(storage, root, PartitionFolders::isPartition);
    }

    /** What a reader may see: of each commit under way, all the old files or all the new ones. */
    static Tree committed(Storage storage, Location root) {
        return committed(storage, root, PartitionFolders::isPartition);
    }

    /** As {@link #committed}, but lists no folder within the root. */
    static Tree committedTop(Storage storage, Location root) {
        return committed(storage, root, _ -> false);
    }

    /** Listings are not a snapshot, so those that a writer may have disturbed count only once seen twice. */
    private static Tree committed(Storage storage, Location root, Predicate<Location> enters) {
        Tree tree = list(storage, root, enters);
        if (tree.isUndisturbed()) {
            return tree;
        }
        for (int attempt = 0; attempt < MAX_LISTINGS; attempt++) {
            List<Optional<List<Location>>> superseded = tree.locked().stream()
                    .map(folder -> Marker.read(storage, folder).map(marker -> marker.superseded(storage, folder)))
                    .toList();
            Tree again = list(storage, root, enters);
            if (again.equals(tree) && superseded.stream().allMatch(Optional::isPresent)) {
                return tree.without(superseded.stream()
                        .flatMap(Optional::stream)
                        .flatMap(List::stream)
                        .collect(Collectors.toSet()));
            }
            tree = again;
        }
        throw new PintailException(ErrorCode.INPUT_CHANGED, root + " is being overwritten. Run the job again");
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
        Stream<StoredFile> markersAbove = root.upwards()
                .takeWhile(PartitionFolders::isPartition)
                .flatMap(partition -> partition.parent().stream())
                .flatMap(table -> LoggedTables.ifAllowed(() -> storage.find(table.child(Marker.NAME))).stream());
        List<Location> locked = Stream.concat(files.stream(), markersAbove)
                .filter(file -> file.name().equals(Marker.NAME))
                .flatMap(marker -> marker.location().parent().stream())
                .toList();
        return new Tree(root, files, partitions, others, locked);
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
        String prefix = root.toString();
        return inside.toString().substring(prefix.length() + (prefix.endsWith("/") ? 0 : 1));
    }

    /** Whether this took one listing, which would have shown any writer's staging folder and shows none. */
    private boolean isUndisturbed() {
        return partitions.isEmpty()
                && locked.isEmpty()
                && !PartitionFolders.isPartition(root)
                && others.stream().noneMatch(folder -> folder.name().startsWith(Destinations.STAGING_PREFIX));
    }

    private Tree without(Set<Location> superseded) {
        return new Tree(
                root,
                files.stream()
                        .filter(file -> !superseded.contains(file.location()))
                        .toList(),
                partitions,
                others,
                locked);
    }
}
