package dev.pintail.storage.dataset;

import com.google.common.primitives.Ints;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Listing;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The hidden folder in which a job's tasks write, and in which it keeps its notes on one destination. */
record Staging(Storage storage, Location destination, String job) {
    private static final String PREFIX = Lock.PREFIX + "staging-";
    /** How many levels of local folder, from the destination up, were created for the job. */
    private static final String CREATED = "_created";

    private static final String PLAN = "_plan-";

    /** The staging that this folder is, if it is one. */
    static Optional<Staging> of(Storage storage, Location folder) {
        return folder.parent()
                .filter(_ -> folder.name().startsWith(PREFIX))
                .map(destination ->
                        new Staging(storage, destination, folder.name().substring(PREFIX.length())));
    }

    Location folder() {
        return destination.child(PREFIX + job);
    }

    /** The file whose changing shows that the job's service is alive. */
    Location pulse(int takeover) {
        return folder().child("_pulse-" + takeover);
    }

    /**
     * Where the {@link Change} that was prepared under a lock is kept. It goes with the staged files, before the lock
     * that commits them does. So if a lock has gone and its plan has not, the lock was taken away.
     */
    Location plan(Lock lock) {
        return folder().child(PLAN + lock.nonce());
    }

    /** Makes the folder, if a run before this one has not. */
    void open(int takeover) {
        int missing = missingFolders();
        // A job that may not delete must find that out before it has decided to commit.
        storage.delete(pulse(takeover));
        if (missing > 0) {
            storage.write(folder().child(CREATED), Ints.toByteArray(missing));
        }
        storage.write(folder().child(Destinations.SUCCESS), new byte[0]);
        beat(takeover);
    }

    void beat(int takeover) {
        storage.write(pulse(takeover), UUID.randomUUID().toString().getBytes(StandardCharsets.UTF_8));
    }

    /** Makes staged files durable, so that a power cut cannot leave the old files deleted and the new ones empty. */
    void secure(List<String> names) {
        Tree.list(storage, folder()).absent(names).stream().findFirst().ifPresent(name -> {
            throw new PintailException(
                    ErrorCode.BAD_FILE, "The job's output " + folder().child(name) + " has gone. Run the job again");
        });
        if (destination instanceof Location.Local) {
            Parallel.forEach(
                    names.stream()
                            .flatMap(name ->
                                    folder().child(name).upwards().takeWhile(place -> !place.equals(destination)))
                            .distinct()
                            .toList(),
                    storage::flush);
        }
    }

    /** The job's locks on the destination, whichever of their files are left. */
    List<Lock> locks() {
        return Lock.among(storage.list(destination, Lock.PREFIX + job + ".").files());
    }

    /** Deletes the folder, and then the job's unfinished writes beside it, which can no longer be started again. */
    void delete() {
        storage.deleteFolder(folder());
        storage.dropUnfinished(destination, write -> write.name().contains(job));
    }

    /** Deletes it along with the folders that were created for it, if they are empty. */
    void discard() {
        int created = storage.readIfPresent(folder().child(CREATED))
                .map(Ints::fromByteArray)
                .orElse(0);
        delete();
        destination.upwards().limit(created).forEach(storage::delete);
    }

    /** Deletes all but the plans, without which the job's service, should it return, would think it had committed. */
    void reclaim() {
        Listing listing = storage.list(folder());
        if (listing.files().stream().noneMatch(Staging::isPlan)) {
            delete();
            return;
        }
        storage.dropUnfinished(folder(), _ -> true);
        listing.folders().forEach(storage::deleteFolder);
        Parallel.forEach(listing.files().stream().filter(file -> !isPlan(file)).toList(), storage::delete);
    }

    private static boolean isPlan(StoredFile file) {
        return file.name().startsWith(PLAN);
    }

    private int missingFolders() {
        List<Location> missing = destination
                .upwards()
                .takeWhile(folder -> folder instanceof Location.Local(Path path) && !Files.exists(path))
                .toList();
        if (!missing.isEmpty()
                && missing.getLast().parent().orElseThrow() instanceof Location.Local(Path above)
                && !Files.isDirectory(above)) {
            throw Destinations.refuse(destination, "its path leads through a file");
        }
        return missing.size();
    }
}
