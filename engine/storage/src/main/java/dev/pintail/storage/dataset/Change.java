package dev.pintail.storage.dataset;

import com.google.common.base.Preconditions;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a commit does to a folder, in names relative to it. For readers it takes effect when the last new file is there.
 * A name that could lead out of the folder is refused, since anyone who may write there can leave such a list.
 */
record Change(List<String> oldFiles, List<String> newFiles) {
    Change {
        Preconditions.checkArgument(
                Stream.concat(oldFiles.stream(), newFiles.stream()).allMatch(PartitionFolders::isFileName));
    }

    /** The folders in which it adds or deletes files. */
    List<Location> folders(Location root) {
        return Stream.concat(oldFiles.stream(), newFiles.stream())
                .flatMap(name -> root.child(name).parent().stream())
                .distinct()
                .toList();
    }

    /** What is in those folders now. */
    Tree present(Storage storage, Location root) {
        List<StoredFile> files = Parallel.map(folders(root), storage::list).stream()
                .flatMap(listing -> listing.files().stream())
                .toList();
        return new Tree(root, files, List.of(), List.of());
    }
}
