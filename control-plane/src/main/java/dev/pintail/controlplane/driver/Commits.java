package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Product;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.dataset.Overwrite;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Overwrites folders, keeping on record at each step what another service would need to take over. */
final class Commits {
    private static final Logger LOG = Logger.getLogger(Commits.class);

    private final Storage storage;
    private final JobStore store;

    Commits(Storage storage, JobStore store) {
        this.storage = storage;
        this.store = store;
    }

    /** Replaces a folder's data with what the writer stages. It returns if, and only if, that is known to be done. */
    Outcome overwrite(Location destination, Progress progress, Writer writer) throws Exception {
        String job = progress.status().id();
        Overwrite overwrite = new Overwrite(storage, destination, job);
        Pending pending = new Pending(destination.toString(), null);
        store.setPendingOutput(job, pending);
        try {
            Product product = writer.write(progress.stoppable(overwrite::begin));
            Outcome.Written outcome =
                    new Outcome.Written(destination.toString(), product.files().size(), product.rows());
            pending = new Pending(destination.toString(), outcome);
            store.setPendingOutput(job, pending);
            progress.note("Committing to " + destination);
            overwrite.commit(product.files().stream()
                    .map(file -> Location.of(file.location()))
                    .toList());
            return outcome;
        } catch (Throwable thrown) {
            Optional<Outcome> committed = settle(job, pending);
            if (committed.isEmpty()) {
                throw thrown;
            }
            return committed.get();
        }
    }

    Optional<Outcome> settle(String job) {
        return store.pendingOutput(job, Pending.class).flatMap(pending -> settle(job, pending));
    }

    private Optional<Outcome> settle(String job, Pending pending) {
        try {
            if (new Overwrite(storage, Location.of(pending.destination()), job).settle() && pending.commit() != null) {
                return Optional.of(pending.commit());
            }
        } catch (PintailException e) {
            if (pending.commit() != null) {
                throw new PintailException(
                        e.failure().code(),
                        "Cannot tell yet whether the commit to " + pending.destination() + " went through: "
                                + e.getMessage(),
                        e);
            }
            // Most often this repeats the job's own failure. At worst it leaves a hidden folder that no reader sees.
            LOG.infof("Cannot remove what job %s staged: %s", job, e.getMessage());
        }
        store.clearPendingOutput(job);
        return Optional.empty();
    }

    /** Writes files to a staging folder. When it returns or throws, it has stopped writing. */
    interface Writer {
        Product write(Location staging) throws Exception;
    }

    /**
     * An overwrite that has begun.
     *
     * @param commit the outcome that the job has if its commit goes through; null until the commit starts
     */
    record Pending(String destination, Outcome.@Nullable Written commit) {}
}
