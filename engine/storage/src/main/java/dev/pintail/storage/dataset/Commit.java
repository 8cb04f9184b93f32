package dev.pintail.storage.dataset;

import com.google.common.primitives.Ints;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * One job's change to the data files in a folder. All of its state is in that folder, so a process that knows the
 * destination and the job's id can take over from one that died. Nothing that a reader sees changes before {@link
 * #commit}, so a job may overwrite its own input.
 */
public final class Commit {
    /** In the staging folder: how many levels of local folder, from the destination up, {@link #begin} created. */
    private static final String CREATED = "_created";

    private final Storage storage;
    private final Location destination;
    private final String job;
    private final Location staging;

    public Commit(Storage storage, Location destination, String job) {
        this.storage = storage;
        this.destination = destination;
        this.job = job;
        this.staging = destination.child(Destinations.STAGING_PREFIX + job);
    }

    /**
     * Checks the destination and returns the hidden folder for tasks to write in.
     *
     * @return empty if the mode is {@code IGNORE} and the folder holds data, so that there is nothing to do
     * @throws PintailException {@code OVERWRITE_REFUSED} for a root, a home folder, a file, or a folder whose contents
     *     the rules protect
     */
    public Optional<Location> begin(SaveRules rules) {
        Destinations.checkPlace(storage, destination);
        if (!rules.admit(Tree.committed(storage, destination))) {
            return Optional.empty();
        }
        storage.write(staging.child(CREATED), Ints.toByteArray(missingFolders()));
        return Optional.of(staging);
    }

    /**
     * Checks the destination again, puts these files in it, deletes those that they replace, and drops the staging
     * folder. If it throws, call {@link #abort}.
     *
     * @param files the files of the winning attempts, at any depth in the staging folder. Their names hold the job's id
     * @return false if the mode is {@code IGNORE} and data has arrived meanwhile, so that nothing was changed
     */
    public boolean commit(SaveRules rules, List<Location> files) {
        Tree staged = Tree.list(storage, staging);
        List<StoredFile> winners = winners(staged, files);
        List<String> newFiles = files.stream().map(staged::nameOf).toList();
        lock(new Marker(job, List.of(), newFiles));
        // Listed under the lock, so that the files of a commit that just ended are among them.
        Tree present = Tree.list(storage, destination);
        checkNoOverlap(present);
        if (!rules.admit(present)) {
            storage.delete(destination.child(Marker.NAME));
            abort();
            return false;
        }
        List<String> oldFiles = rules.replaced(present, newFiles).stream()
                .filter(Predicate.not(Set.copyOf(newFiles)::contains))
                .toList();
        Marker marker = new Marker(job, oldFiles, newFiles);
        storage.write(destination.child(Marker.NAME), marker.bytes());
        Parallel.forEach(winners, file -> storage.publish(file, destination.child(staged.nameOf(file.location()))));
        if (!resolve(marker)) {
            throw new PintailException(ErrorCode.STORAGE_UNAVAILABLE, "The job's output has gone from " + destination);
        }
        storage.deleteFolder(staging);
        return true;
    }

    /** Removes every trace of a job that failed or was cancelled. A commit that had taken effect stands. */
    public void abort() {
        settle();
    }

    /**
     * Cleans up after a job that stopped at any point: finishes its commit if that had taken effect, and otherwise
     * undoes all that it did. Safe to repeat.
     *
     * @return whether the folder now holds files that the job wrote
     */
    public boolean settle() {
        int created = storage.find(staging.child(CREATED))
                .map(file -> Ints.fromByteArray(storage.read(file, file.extent())))
                .orElse(0);
        storage.find(destination.child(Marker.NAME))
                .flatMap(_ -> Marker.read(storage, destination))
                .filter(marker -> marker.job().equals(job))
                .ifPresent(this::resolve);
        storage.deleteFolder(staging);
        destination.upwards().limit(created).forEach(storage::delete);
        return Tree.list(storage, destination).files().stream()
                .anyMatch(file -> file.name().contains("-" + job + "-"));
    }

    private static List<StoredFile> winners(Tree staged, List<Location> files) {
        Map<Location, StoredFile> found =
                staged.files().stream().collect(Collectors.toMap(StoredFile::location, file -> file));
        return files.stream()
                .map(file -> Optional.ofNullable(found.get(file))
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.STORAGE_UNAVAILABLE, "The job's output " + file + " has gone")))
                .toList();
    }

    private void lock(Marker marker) {
        if (storage.create(destination.child(Marker.NAME), marker.bytes())) {
            return;
        }
        // A request that was retried finds its own marker.
        if (Marker.read(storage, destination)
                .filter(held -> held.job().equals(job))
                .isEmpty()) {
            throw busy(destination);
        }
    }

    /** A table and one of its partitions have a lock each. Of two jobs that lock and then look, one sees the other. */
    private void checkNoOverlap(Tree present) {
        for (Location folder : present.locked()) {
            if (!folder.equals(destination)) {
                throw busy(folder);
            }
        }
    }

    private PintailException busy(Location locked) {
        String holder =
                Marker.read(storage, locked).map(held -> "job " + held.job()).orElse("another job");
        return Destinations.refuse(
                destination, holder + " is committing to " + locked + ". Run this job again when that one has ended");
    }

    /** Leaves only the new files if they are all there, otherwise only the old, and unlocks. Returns which. */
    private boolean resolve(Marker marker) {
        boolean tookEffect = marker.tookEffect(storage, destination);
        List<Location> superseded = (tookEffect ? marker.oldFiles() : marker.newFiles())
                .stream().map(destination::child).toList();
        // Only what a listing shows is deleted, so that a damaged marker cannot reach outside the folder.
        Tree present = Tree.list(storage, destination);
        Set<Location> doomed = Set.copyOf(superseded);
        Parallel.forEach(
                present.files().stream()
                        .map(StoredFile::location)
                        .filter(doomed::contains)
                        .toList(),
                storage::delete);
        if (destination instanceof Location.Local) {
            Set<Location> emptied =
                    superseded.stream().flatMap(Location::upwards).collect(Collectors.toSet());
            present.partitions().reversed().stream().filter(emptied::contains).forEach(storage::delete);
        }
        if (tookEffect) {
            storage.write(destination.child(Destinations.SUCCESS), new byte[0]);
        }
        storage.delete(destination.child(Marker.NAME));
        return tookEffect;
    }

    private int missingFolders() {
        List<Location> missing = destination
                .upwards()
                .takeWhile(folder -> folder instanceof Location.Local(Path path) && !Files.exists(path))
                .toList();
        if (!missing.isEmpty()
                && missing.getLast().parent().flatMap(storage::find).isPresent()) {
            throw Destinations.refuse(destination, "its path leads through a file");
        }
        return missing.size();
    }
}
