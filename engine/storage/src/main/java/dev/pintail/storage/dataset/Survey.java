package dev.pintail.storage.dataset;

import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * One pass over the folders that a reader asks for, which notes the commits that it comes across.
 *
 * <p>Listings are not a snapshot, so a pass counts only if the next finds the same files and the same commits at the
 * same stage. Take the moment between the two. A commit that had placed no file by then cannot have disturbed the
 * first. One that had is met by the second, which looks for a marker before it lists what that covers, or else was over.
 */
final class Survey {
    private final Storage storage;
    private final Map<Location, List<StoredFile>> tablesAbove = new ConcurrentHashMap<>();
    private final Set<Lock> marked = ConcurrentHashMap.newKeySet();

    Survey(Storage storage) {
        this.storage = storage;
    }

    /** All that is in a folder and its partitions, committed or not. */
    Tree whole(Location root) {
        lookAbove(root);
        return note(Tree.list(storage, root));
    }

    /** As {@link #whole}, but lists no folder within the root. */
    Tree top(Location root) {
        lookAbove(root);
        return note(Tree.top(storage, root));
    }

    /** For each commit that was met, the files that do not count. Ask when every folder has been listed. */
    Map<Lock, Standing> commits() {
        return marked.stream().collect(Collectors.toMap(lock -> lock, this::standing));
    }

    private Standing standing(Lock lock) {
        return lock.change(storage)
                .map(change -> change.present(storage, lock.folder())
                                .absent(change.newFiles())
                                .isEmpty()
                        ? new Standing(Stage.IN_EFFECT, change.oldFiles())
                        : new Standing(Stage.PLACING, change.newFiles()))
                .filter(_ -> lock.exists(storage))
                .orElse(new Standing(Stage.OVER, List.of()));
    }

    private void lookAbove(Location root) {
        for (Location table : Lock.tablesAbove(root)) {
            var _ = tablesAbove.computeIfAbsent(table, _ -> note(Lock.filesAbove(storage, table)));
        }
    }

    private Tree note(Tree tree) {
        note(tree.files());
        return tree;
    }

    private List<StoredFile> note(List<StoredFile> files) {
        for (StoredFile file : files) {
            Lock.of(file)
                    .filter(lock ->
                            lock.marker().equals(file.location()) && file.size().bytes() > 0)
                    .ifPresent(marked::add);
        }
        return files;
    }

    /** How far a commit has come, and the names in its folder that do not count at that stage. */
    record Standing(Stage stage, List<String> hidden) {}

    enum Stage {
        PLACING,
        IN_EFFECT,
        OVER
    }
}
