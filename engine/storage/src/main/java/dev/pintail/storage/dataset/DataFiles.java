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
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the data files that a path names. A folder that is being changed shows all old files or all new ones. */
public final class DataFiles {
    private static final int MOST_PASSES = 100;

    private static final Pattern ACID_FOLDER = Pattern.compile("(base_|(delete_)?delta_\\d+_)\\d{7,}(_\\w+)?");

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
                single.map(file -> List.of(new Found(file, List.of()))).orElseGet(() -> committed(path));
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

    private List<Found> committed(Location path) {
        View view = view(path);
        for (int pass = 1; pass < MOST_PASSES; pass++) {
            View again = view(path);
            if (again.agreesWith(view)) {
                return again.files();
            }
            view = again;
        }
        throw new PintailException(
                ErrorCode.INPUT_CHANGED, path + " kept changing while it was listed. Run the job again");
    }

    private View view(Location path) {
        Survey survey = new Survey(storage);
        List<Found> files = inFolder(survey, path, path);
        if (files.isEmpty() && Glob.isPattern(path.toString())) {
            files = matching(survey, path);
        }
        Map<Lock, Survey.Standing> commits = survey.commits();
        Set<Location> hidden = commits.entrySet().stream()
                .flatMap(commit ->
                        commit.getValue().hidden().stream().map(commit.getKey().folder()::child))
                .collect(Collectors.toSet());
        return new View(
                files.stream()
                        .filter(found -> !hidden.contains(found.file().location()))
                        .toList(),
                commits);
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

    private List<Found> matching(Survey survey, Location pattern) {
        Listing matches = expand(survey, pattern);
        return Stream.concat(
                        matches.files().stream().map(file -> new Found(file, List.of())),
                        Parallel.map(matches.folders(), folder -> inFolder(survey, folder, pattern)).stream()
                                .flatMap(List::stream))
                .toList();
    }

    private Listing expand(Survey survey, Location pattern) {
        Location parent = pattern.parent().orElseThrow();
        List<Location> parents =
                Glob.isPattern(parent.toString()) ? expand(survey, parent).folders() : List.of(parent);
        Predicate<String> matches = Glob.matcher(pattern.name());
        List<Tree> trees = Parallel.map(parents, folder -> plain(survey.top(folder)));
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
    private List<Found> inFolder(Survey survey, Location folder, Location asked) {
        Tree tree = plain(survey.whole(folder));
        tree.nested()
                .filter(child -> plain(survey.top(child)).firstVisible().isPresent())
                .findFirst()
                .ifPresent(child -> {
                    if (ACID_FOLDER.matcher(child.name()).matches()) {
                        throw new PintailException(
                                ErrorCode.UNSUPPORTED,
                                folder
                                        + " is a Hive ACID table, which is not supported. Have Hive copy it to a table that is not transactional");
                    }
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

    private record View(List<Found> files, Map<Lock, Survey.Standing> commits) {
        /** Files of other names are no commit's, and may arrive faster than the folder can be listed. */
        boolean agreesWith(View other) {
            return commits.equals(other.commits) && outputs().equals(other.outputs());
        }

        private List<StoredFile> outputs() {
            return files.stream()
                    .map(Found::file)
                    .filter(Destinations::isOutput)
                    .toList();
        }
    }
}
