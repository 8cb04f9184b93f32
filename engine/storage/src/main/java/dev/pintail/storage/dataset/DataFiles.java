package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the data files that a path names. A folder that is being changed shows all old files or all new ones. */
public final class DataFiles {
    private final Storage storage;

    public DataFiles(Storage storage) {
        this.storage = storage;
    }

    /**
     * The files of a file, folder or glob, in order of name, less those whose names start with {@code _} or {@code .}.
     * A name that exists is taken literally even if it looks like a glob. As in Spark, only the partition folders
     * beneath what the path names give columns.
     *
     * @return at least one file
     * @throws PintailException {@code PATH_NOT_FOUND} if there is none; {@code UNSUPPORTED} if the files alone are not
     *     one table
     */
    public FileSet at(Location path) {
        // Asked first, so that a place which cannot be used is refused by the name that the user gave.
        Optional<StoredFile> single = storage.find(path);
        refuse(LoggedTables.around(storage, path));
        List<Found> files =
                single.map(file -> List.of(new Found(file, List.of()))).orElseGet(() -> inFolder(path, path));
        if (files.isEmpty() && Glob.isPattern(path.toString())) {
            files = matching(path);
        }
        if (files.isEmpty()) {
            String problem = Glob.isPattern(path.toString()) ? "No files match " : "Path does not exist: ";
            throw new PintailException(
                    ErrorCode.PATH_NOT_FOUND, (storage.exists(path) ? "There are no data files in " : problem) + path);
        }
        return new FileSet(
                files.stream()
                        .map(Found::file)
                        .sorted(Comparator.comparing(file -> file.location().toString()))
                        .toList(),
                partitionColumns(files));
    }

    private static List<String> partitionColumns(List<Found> files) {
        Found first = files.getFirst();
        for (Found other : files) {
            if (!other.columns().equals(first.columns())) {
                throw new PintailException(
                        ErrorCode.UNSUPPORTED,
                        "%s is %s, but %s is %s. Files whose partition folders differ cannot be read as one table"
                                .formatted(
                                        first.file().location(), PartitionFolders.describe(first.columns()),
                                        other.file().location(), PartitionFolders.describe(other.columns())));
            }
        }
        return first.columns();
    }

    private List<Found> matching(Location pattern) {
        Listing matches = expand(pattern);
        return Stream.concat(
                        matches.files().stream().map(file -> new Found(file, List.of())),
                        Parallel.map(matches.folders(), folder -> inFolder(folder, pattern)).stream()
                                .flatMap(List::stream))
                .toList();
    }

    private Listing expand(Location pattern) {
        Location parent = pattern.parent().orElseThrow();
        List<Location> parents =
                Glob.isPattern(parent.toString()) ? expand(parent).folders() : List.of(parent);
        Predicate<String> matches = Glob.matcher(pattern.name());
        List<Tree> trees = Parallel.map(parents, folder -> plain(Tree.committedTop(storage, folder)));
        return new Listing(
                trees.stream()
                        .flatMap(tree -> tree.data().stream())
                        .filter(file -> matches.test(file.name()))
                        .toList(),
                trees.stream()
                        .flatMap(Tree::nested)
                        .filter(folder -> matches.test(folder.name()))
                        .toList());
    }

    /** Takes the path or glob that led to the folder, so that advice covers all that the user asked for. */
    private List<Found> inFolder(Location folder, Location asked) {
        Tree tree = plain(Tree.committed(storage, folder));
        tree.nested()
                .filter(child ->
                        plain(Tree.committedTop(storage, child)).firstVisible().isPresent())
                .findFirst()
                .ifPresent(child -> {
                    throw new PintailException(
                            ErrorCode.UNSUPPORTED,
                            "%s holds the folder '%s', and nested folders are not read. Choose the files with a glob such as %s"
                                    .formatted(folder, tree.nameOf(child), asked.child("*")));
                });
        return tree.data().stream()
                .map(file -> new Found(file, PartitionFolders.columns(tree.nameOf(file.location()))))
                .toList();
    }

    private Tree plain(Tree tree) {
        refuse(LoggedTables.withLogAmong(storage, tree.others()));
        return tree;
    }

    private static void refuse(Optional<String> table) {
        table.ifPresent(finding -> {
            throw new PintailException(
                    ErrorCode.UNSUPPORTED, finding + ", which is not supported. Its files alone would give wrong rows");
        });
    }

    private record Found(StoredFile file, List<String> columns) {}
}
