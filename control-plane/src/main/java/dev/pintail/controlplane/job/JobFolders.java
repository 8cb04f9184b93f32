package dev.pintail.controlplane.job;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.time.Instant;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** The folders that jobs have in the depot. */
final class JobFolders {
    private static final Logger LOG = Logger.getLogger(JobFolders.class);

    private final Depot depot;
    private final Storage storage;

    JobFolders(Depot depot, Storage storage) {
        this.depot = depot;
        this.storage = storage;
    }

    /** The folder of a job's result, which need not exist. */
    Location result(String tenant, String job) {
        return depot.of(tenant).results().child(job);
    }

    void deleteResult(JobStatus job) {
        storage.deleteFolder(result(job.tenant(), job.id()));
    }

    boolean tryToDeleteResult(JobStatus job) {
        return tryToDelete(result(job.tenant(), job.id()));
    }

    /** Returns at once, so that the job's answer does not wait. What this misses, {@link #deleteSpools} finds. */
    void deleteSpoolSoon(JobStatus ended) {
        // One stage has no shuffle, but the record of a job whose service died may not list every stage.
        if (ended.stages().size() > 1 || ended.failure() != null) {
            Thread.startVirtualThread(() -> {
                var _ = tryToDelete(depot.of(ended.tenant()).spool().child(ended.id()));
            });
        }
    }

    /** Deletes what has been spooled for the jobs that are over. Folders that are not jobs' are left alone. */
    void deleteSpools(Predicate<String> over) {
        storage.list(depot.parts()).folders().stream()
                .flatMap(part -> storage.list(depot.of(part.name()).spool()).folders().stream())
                .filter(folder -> JobNames.isId(folder.name()) && over.test(folder.name()))
                .forEach(storage::deleteFolder);
    }

    /** Drops the uploads that began before a time and never ended, whose processes must have been killed. */
    void dropUploadsBegunBefore(Instant time) {
        storage.list(depot.parts()).folders().stream()
                .map(part -> depot.of(part.name()))
                .flatMap(part -> Stream.of(part.artifacts(), part.spool()))
                .forEach(folder ->
                        storage.dropUnfinished(folder, write -> write.begun().isBefore(time)));
    }

    private boolean tryToDelete(Location folder) {
        try {
            storage.deleteFolder(folder);
            return true;
        } catch (PintailException e) {
            LOG.infof("Cannot yet delete %s: %s", folder, e.getMessage());
            return false;
        }
    }
}
