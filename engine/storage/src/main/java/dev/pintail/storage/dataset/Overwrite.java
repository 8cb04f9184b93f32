package dev.pintail.storage.dataset;

import com.google.common.primitives.Ints;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Listing;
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
import java.util.stream.Stream;

/**
 * One job's replacement of the data files in a folder. All of its state is in that folder, so a process that knows
 * the destination and the job's id can take over from one that died. Nothing that a reader sees changes before {@link
 * #commit}, so a job may overwrite its own input.
 */
public final class Overwrite {
    /** In the staging folder: how many levels of local folder, from the destination up, {@link #begin} created. */
    private static final String CREATED = "_created";

    private final Storage storage;
    private final Location destination;
    private final String job;
    private final Location staging;

    public Overwrite(Storage storage, Location destination, String job) {
        this.storage = storage;
        this.destination = destination;
        this.job = job;
        this.staging = destination.child(Destinations.STAGING_PREFIX + job);
    }

    /**
     * Checks the destination and returns the hidden folder for tasks to write in.
     *
     * @throws PintailException {@code OVERWRITE_REFUSED} for a root, a home folder, a file, or a folder of other things
     */
    public Location begin() {
        Destinations.checkPlace(storage, destination);
        Destinations.replaceable(destination, storage.list(destination));
        storage.write(staging.child(CREATED), Ints.toByteArray(missingFolders()));
        return staging;
    }

    /**
     * Replaces the folder's data with these files, and drops whatever else is in the staging folder. If it throws,
     * call {@link #abort}.
     *
     * @param files the files of the winning attempts, in the staging folder. Their names hold the job's id
     */
    public void commit(List<Location> files) {
        Map<Location, StoredFile> staged =
                storage.list(staging).files().stream().collect(Collectors.toMap(StoredFile::location, file -> file));
        List<StoredFile> winners = files.stream()
                .map(file -> Optional.ofNullable(staged.get(file))
                        .orElseThrow(() -> new PintailException(
                                ErrorCode.STORAGE_UNAVAILABLE, "The job's output " + file + " has gone")))
                .toList();
        List<String> newFiles = files.stream().map(Location::name).toList();
        lock(new Marker(job, List.of(), newFiles));
        // Listed under the lock, so that the files of a commit that just ended are among them.
        List<String> oldFiles = Destinations.replaceable(destination, storage.list(destination)).stream()
                .filter(Predicate.not(Set.copyOf(newFiles)::contains))
                .toList();
        Marker marker = new Marker(job, oldFiles, newFiles);
        storage.write(destination.child(Marker.NAME), marker.bytes());
        Parallel.forEach(winners, file -> storage.publish(file, destination.child(file.name())));
        if (!resolve(marker)) {
            throw new PintailException(ErrorCode.STORAGE_UNAVAILABLE, "The job's output has gone from " + destination);
        }
        storage.deleteFolder(staging);
    }

    /** Removes every trace of a job that failed or was cancelled. A commit that had taken effect stands. */
    public void abort() {
        settle();
    }

    /**
     * Cleans up after a job that stopped at any point: finishes its commit if that had taken effect, and otherwise
     * undoes all that it did. Safe to repeat.
     *
     * @return whether the folder now holds the job's output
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
        upwards().limit(created).forEach(storage::delete);
        return storage.list(destination).files().stream()
                .anyMatch(file -> file.name().contains("-" + job + "-"));
    }

    private void lock(Marker marker) {
        if (storage.create(destination.child(Marker.NAME), marker.bytes())) {
            return;
        }
        // A request that was retried finds its own marker.
        String holder = Marker.read(storage, destination).map(Marker::job).orElse("another");
        if (!holder.equals(job)) {
            throw Destinations.refuse(
                    destination, "job " + holder + " is committing to it. Run this job again when that one has ended");
        }
    }

    /** Leaves only the new files if they are all there, otherwise only the old, and unlocks. Returns which. */
    private boolean resolve(Marker marker) {
        Listing listing = storage.list(destination);
        Parallel.forEach(marker.superseded(listing), file -> storage.delete(file.location()));
        boolean tookEffect = marker.tookEffect(listing);
        if (tookEffect) {
            storage.write(destination.child(Destinations.SUCCESS), new byte[0]);
        }
        storage.delete(destination.child(Marker.NAME));
        return tookEffect;
    }

    private int missingFolders() {
        List<Location> missing = upwards()
                .takeWhile(folder -> folder instanceof Location.Local(Path path) && !Files.exists(path))
                .toList();
        if (!missing.isEmpty()
                && missing.getLast().parent().flatMap(storage::find).isPresent()) {
            throw Destinations.refuse(destination, "its path leads through a file");
        }
        return missing.size();
    }

    private Stream<Location> upwards() {
        return Stream.iterate(Optional.of(destination), Optional::isPresent, folder -> folder.flatMap(Location::parent))
                .flatMap(Optional::stream);
    }
}
