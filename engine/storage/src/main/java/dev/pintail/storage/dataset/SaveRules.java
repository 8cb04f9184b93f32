package dev.pintail.storage.dataset;

import dev.pintail.protocol.dag.Sink;
import dev.pintail.storage.StoredFile;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a write may do to the data that its folder already holds.
 *
 * @param extension how the names of the new files end, from the first dot
 * @param partitionBy the columns that name the new files' folders, outermost first
 */
public record SaveRules(Sink.Mode mode, Scope scope, String extension, List<String> partitionBy) {
    private static final Pattern COMPRESSION = Pattern.compile("\\.(" + Destinations.CODECS + ")(?=\\.|$)");

    /** The name of one of our own files, whose whole extension says how it is laid out. */
    private static final Pattern OWN = Pattern.compile("part-\\d+-[^.]*-a\\d{1,9}(\\..*)");

    /** Which partitions an overwrite replaces. */
    public enum Scope {
        /** All of them, provided that it writes every one. */
        UNSTATED,
        /** All of them. */
        STATIC,
        /** Those that it writes. */
        DYNAMIC
    }

    /** Whether to write to a folder, as far as can be told without the new files. Throws if the write is refused. */
    boolean admit(Tree folder) {
        Optional<String> held = folder.firstVisible();
        if (held.isPresent() && mode == Sink.Mode.IGNORE) {
            return false;
        }
        if (held.isPresent() && mode == Sink.Mode.REFUSE) {
            throw Destinations.refuse(
                    folder.root(),
                    "it already holds data, such as '" + held.get() + "'. Choose the save mode overwrite to replace it,"
                            + " append to add to it, or ignore to leave it as it is");
        }
        Destinations.checkNoLinks(folder);
        if (mode == Sink.Mode.OVERWRITE) {
            Destinations.checkOnlyOutput(folder);
        }
        if (leavesOthers()) {
            checkAlike(folder);
        } else if (scope == Scope.UNSTATED) {
            checkNoneDropped(folder, name -> !PartitionFolders.columns(name).equals(partitionBy));
        }
        return true;
    }

    /** Whether to write these new files to a folder. Throws if the write is refused. All names are relative to it. */
    boolean admit(Tree folder, List<String> newFiles) {
        boolean admitted = admit(folder);
        if (mode == Sink.Mode.OVERWRITE && scope == Scope.UNSTATED) {
            Set<String> written = partitions(newFiles);
            checkNoneDropped(folder, name -> !written.contains(partition(name)));
        }
        if (mode == Sink.Mode.OVERWRITE && scope == Scope.DYNAMIC) {
            // Where we wrote the zeros ourselves, they are part of a string.
            PaddedPartitions.checkNoneStandsFor(
                    partitions(newFiles),
                    partitions(folder.data().stream()
                            .filter(file -> !OWN.matcher(file.name()).matches())
                            .map(file -> folder.nameOf(file.location()))
                            .toList()),
                    folder.root());
        }
        return admitted;
    }

    /** What must be locked: the partitions that are written, unless the outcome depends on the others too. */
    Claim claim(List<String> newFiles, Instant since) {
        return new Claim(since, extension + partitionBy, leavesOthers() ? partitions(newFiles) : Set.of(""));
    }

    /** Adds the new files to a folder, and deletes those that they replace. It never deletes what it would refuse to. */
    Change change(Tree folder, List<String> newFiles) {
        if (mode != Sink.Mode.OVERWRITE) {
            return new Change(List.of(), newFiles);
        }
        Set<String> written = partitions(newFiles);
        Set<String> filled = partitions(folder.dataNames().toList());
        Predicate<String> replaced = switch (scope) {
            case STATIC -> _ -> true;
            case DYNAMIC -> written::contains;
            case UNSTATED ->
                partition -> partition.isEmpty() || written.contains(partition) || !filled.contains(partition);
        };
        List<String> oldFiles = folder.files().stream()
                .filter(Destinations::isOutput)
                .map(file -> folder.nameOf(file.location()))
                .filter(name -> replaced.test(partition(name)) && !name.equals(Destinations.SUCCESS))
                .filter(Predicate.not(Set.copyOf(newFiles)::contains))
                .toList();
        return new Change(oldFiles, newFiles);
    }

    private boolean leavesOthers() {
        return mode == Sink.Mode.APPEND || (mode == Sink.Mode.OVERWRITE && scope == Scope.DYNAMIC);
    }

    private static Set<String> partitions(List<String> relativeNames) {
        return relativeNames.stream().map(SaveRules::partition).collect(Collectors.toSet());
    }

    private static void checkNoneDropped(Tree folder, Predicate<String> unwritten) {
        List<String> dropped = folder.dataNames()
                .filter(unwritten)
                .map(SaveRules::partition)
                .filter(partition -> !partition.isEmpty())
                .distinct()
                .toList();
        if (!dropped.isEmpty()) {
            throw Destinations.refuse(
                    folder.root(),
                    ("that would delete the partition '%s'%s, which this job does not write. Set the option"
                                    + " partitionOverwriteMode to dynamic to replace only the partitions that it writes, or to"
                                    + " static to replace everything")
                            .formatted(
                                    dropped.getFirst(),
                                    dropped.size() == 1 ? "" : " and " + (dropped.size() - 1) + " more"));
        }
    }

    /** Files that stay must make one table with the new ones. */
    private void checkAlike(Tree folder) {
        folder.nested().findFirst().ifPresent(nested -> {
            throw Destinations.refuse(
                    folder.root(), "it holds the folder '" + folder.nameOf(nested) + "', which is not a partition");
        });
        for (StoredFile file : folder.data()) {
            String name = folder.nameOf(file.location());
            List<String> columns = PartitionFolders.columns(name);
            if (!columns.equals(partitionBy)) {
                throw Destinations.refuse(
                        folder.root(),
                        "it is " + PartitionFolders.describe(columns) + ", but this write is "
                                + PartitionFolders.describe(partitionBy));
            }
            if (!isSameFormat(file.name())) {
                throw Destinations.refuse(
                        folder.root(),
                        "it holds '" + name + "', which is in another format than the " + extension
                                + " files of this write");
            }
        }
    }

    private boolean isSameFormat(String fileName) {
        String ours = COMPRESSION.matcher(extension).replaceAll("");
        String theirs = COMPRESSION.matcher(fileName).replaceAll("");
        Matcher own = OWN.matcher(theirs);
        return own.matches()
                ? own.group(1).equals(ours)
                : theirs.toLowerCase(Locale.ROOT).endsWith(ours.substring(ours.lastIndexOf('.')));
    }

    private static String partition(String relativeName) {
        return relativeName.substring(0, Math.max(0, relativeName.lastIndexOf('/')));
    }
}
