package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Ends a lock: a sealed one by carrying out its change, and any other by making sure that it never can be sealed.
 *
 * <p>Anyone may do this, any number of times and at once, and may stop for any time between two requests. New files
 * come only from the staging folder, which goes before the lock does. Old ones are deleted only in the versions that
 * were there while the lock was.
 */
final class Release {
    private final Storage storage;
    private final Lock lock;
    private final Location folder;
    private final Staging staging;

    private Release(Storage storage, Lock lock) {
        this.storage = storage;
        this.lock = lock;
        this.folder = lock.folder();
        this.staging = lock.staging(storage);
    }

    static void of(Storage storage, Lock lock) {
        new Release(storage, lock).run();
    }

    private void run() {
        if (lock.exists(storage)) {
            lock.change(storage).or(this::forestall).ifPresent(this::carryOut);
            storage.delete(lock.file());
            storage.flush(folder);
        }
        storage.delete(lock.marker());
    }

    /** Leaves an empty marker, unless the holder is quicker with its own. */
    private Optional<Change> forestall() {
        storage.create(lock.marker(), new byte[0]);
        return lock.change(storage);
    }

    private void carryOut(Change change) {
        // A marker that was made after its lock had gone is void, and nothing may be moved on its word.
        if (!lock.exists(storage)) {
            return;
        }
        Tree staged = Tree.list(storage, staging.folder());
        List<String> unplaced = change.present(storage, folder).absent(change.newFiles());
        Parallel.forEach(staged.named(unplaced), file -> place(file, staged));
        Tree present = change.present(storage, folder);
        if (!lock.exists(storage)) {
            return;
        }
        List<String> missing = present.absent(change.newFiles());
        if (!staged.named(missing).isEmpty()) {
            throw new PintailException(
                    ErrorCode.STORAGE_UNAVAILABLE, folder.child(missing.getFirst()) + " could not be put in place");
        }
        if (!missing.isEmpty() && present.absent(change.oldFiles()).isEmpty()) {
            // Someone has deleted staged files. The old data is still whole, so it is the one to keep.
            staging.reclaim();
            delete(present.named(change.newFiles()));
            return;
        }
        flush(change.folders(folder));
        delete(present.named(change.oldFiles()));
        staged.named(List.of(Destinations.SUCCESS)).forEach(file -> place(file, staged));
        staging.delete();
        storage.flush(folder);
    }

    private void place(StoredFile file, Tree staged) {
        try {
            storage.publish(file, folder.child(staged.nameOf(file.location())));
        } catch (PintailException e) {
            // Another process may have moved it. The listing that follows tells.
            if (e.failure().code() != ErrorCode.PATH_NOT_FOUND) {
                throw e;
            }
        }
    }

    private void delete(List<StoredFile> files) {
        Parallel.forEach(files, storage::delete);
        if (folder instanceof Location.Local) {
            List<Location> partitions = files.stream()
                    .flatMap(file -> file.location().upwards().skip(1).takeWhile(above -> !above.equals(folder)))
                    .distinct()
                    .sorted(Comparator.comparing(Location::toString).reversed())
                    .toList();
            flush(partitions);
            partitions.forEach(storage::delete);
        }
    }

    private void flush(List<Location> folders) {
        Parallel.forEach(folders, storage::flush);
    }
}
