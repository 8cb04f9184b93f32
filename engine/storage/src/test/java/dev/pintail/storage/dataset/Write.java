package dev.pintail.storage.dataset;

import dev.pintail.protocol.dag.Sink.Mode;
import dev.pintail.storage.Location;
import dev.pintail.storage.StoredFile;
import dev.pintail.storage.dataset.SaveRules.Scope;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a test's job writes to one folder.
 *
 * @param partitions for each task, its partition with a slash after it, or else the empty string
 */
record Write(Location folder, SaveRules rules, List<String> partitions) {
    static Write of(Location folder, Mode mode, Scope scope, String... partitions) {
        return new Write(
                folder,
                new SaveRules(mode, scope, ".csv", PartitionFolders.columns(partitions[0] + "file")),
                List.of(partitions));
    }

    static Write append(Location folder, String... partitions) {
        return of(folder, Mode.APPEND, Scope.UNSTATED, partitions);
    }

    static Write overwrite(Location folder, String... partitions) {
        return of(folder, Mode.OVERWRITE, Scope.STATIC, partitions);
    }

    static Write replace(Location folder, String... partitions) {
        return of(folder, Mode.OVERWRITE, Scope.DYNAMIC, partitions);
    }

    /** A file stands for one row, which is its name less the attempt. */
    static List<String> rows(Location folder, Collection<StoredFile> files) {
        return files.stream()
                .map(file -> Tree.nameOf(folder, file.location()).replaceFirst("-a\\d+\\.csv$", ""))
                .sorted()
                .toList();
    }

    List<String> rows(String job) {
        return IntStream.range(0, partitions.size())
                .mapToObj(task -> "%spart-%05d-%s".formatted(partitions.get(task), task, job))
                .toList();
    }
}
