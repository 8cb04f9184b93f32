package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Removes from a folder what jobs left that no service has come back for. */
final class Leftovers {
    private Leftovers() {}

    /** A job counts as alive if anything in its staging folder, such as its pulse, was written after the time. */
    static void remove(Storage storage, Tree folder, Instant time) {
        List<Staging> jobs = Stream.concat(
                        folder.others().stream().flatMap(other -> Staging.of(storage, other).stream()),
                        Lock.among(folder.files()).stream().map(lock -> lock.staging(storage)))
                .distinct()
                .toList();
        Parallel.forEach(jobs, staging -> {
            try {
                if (!storage.changedSince(staging.folder(), time)) {
                    staging.locks().forEach(lock -> Release.of(storage, lock));
                    staging.reclaim();
                }
            } catch (PintailException e) {
                // They may be another user's. No reader sees them, so they are no reason to fail this job.
            }
        });
    }
}
