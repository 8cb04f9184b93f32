package dev.pintail.controlplane.driver;

import dev.pintail.controlplane.job.Driver.Completion;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.dataset.Commit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Delivers a job's rows, keeping on record at each step what another service would need to take over. */
final class Commits {
    private static final Logger LOG = Logger.getLogger(Commits.class);

    private final Storage storage;
    private final JobStore store;
    private final Runnable filesChanged;

    /** Takes what to do once a commit may have changed a folder, before anyone hears that its job has ended. */
    Commits(Storage storage, JobStore store, Runnable filesChanged) {
        this.storage = storage;
        this.store = store;
        this.filesChanged = filesChanged;
    }

    /**
     * Begins every delivery, has the writer stage all the rows, and only then commits to one folder after another. It
     * returns if, and only if, all are known to be done.
     */
    Completion write(List<Delivery> deliveries, Progress progress, Writer writer) throws Exception {
        Transaction transaction = new Transaction(deliveries, progress);
        try {
            List<Optional<Output>> outputs = transaction.begin();
            return transaction.commit(outputs, writer.write(outputs));
        } catch (Throwable thrown) {
            Optional<Completion> completion = settle(transaction.job, transaction.pending);
            if (completion.isEmpty()) {
                throw thrown;
            }
            return completion.get();
        }
    }

    Optional<Completion> settle(String job) {
        return store.pendingOutput(job, Pending.class).flatMap(pending -> settle(job, pending));
    }

    void discard(String job) {
        var _ = settle(job);
    }

    private Optional<Completion> settle(String job, Pending pending) {
        Completion completion = pending.completion();
        // Backwards, because a folder that was created for several destinations goes with the first of them.
        pending.open()
                .subList(completion == null ? 0 : 1, pending.open().size())
                .reversed()
                .forEach(folder -> abort(job, folder));
        List<String> committed = new ArrayList<>(pending.committed());
        if (completion != null && tookEffect(job, pending.open().getFirst(), committed)) {
            if (pending.open().size() == 1) {
                return Optional.of(completion);
            }
            committed.add(pending.open().getFirst());
        }
        store.clearPendingOutput(job);
        return Optional.empty();
    }

    private void abort(String job, String folder) {
        try {
            new Commit(storage, Location.of(folder), job).abort();
        } catch (PintailException e) {
            // Most often this repeats the job's own failure. At worst it leaves a hidden folder that no reader sees.
            LOG.infof("Cannot remove what job %s staged: %s", job, e.getMessage());
        }
    }

    private boolean tookEffect(String job, String folder, List<String> earlier) {
        try {
            return new Commit(storage, Location.of(folder), job).settle();
        } catch (PintailException e) {
            String others = earlier.isEmpty() ? "" : ", as that to " + String.join(" and ", earlier) + " did";
            throw new PintailException(
                    e.failure().code(),
                    "Cannot tell yet whether the commit to " + folder + " went through" + others + ": "
                            + e.getMessage(),
                    e);
        } finally {
            filesChanged.run();
        }
    }

    /** Writes each target's rows to its output, if it has one. When it returns or throws, it has stopped writing. */
    interface Writer {
        Map<Output, Product> write(List<Optional<Output>> outputs) throws Exception;
    }

    /**
     * A job's commits, part of the way through.
     *
     * @param open the folders that may hold staged files, in the order of their commits
     * @param completion what the job leaves if every commit goes through. While it is null no commit has started;
     *     otherwise that to the first open folder has, and no later one
     */
    record Pending(
            List<String> open,
            List<String> committed,
            @Nullable Completion completion) {}

    /** One job's way through its deliveries. */
    private final class Transaction {
        private final List<Delivery> deliveries;
        private final Progress progress;
        private final String job;
        private final List<Outcome> outcomes = new ArrayList<>();
        private List<String> resultFiles = List.of();
        private Pending pending;

        Transaction(List<Delivery> deliveries, Progress progress) {
            this.deliveries = deliveries;
            this.progress = progress;
            this.job = progress.status().id();
            this.pending = new Pending(
                    Delivery.folders(deliveries).stream()
                            .map(Location::toString)
                            .toList(),
                    List.of(),
                    null);
        }

        List<Optional<Output>> begin() throws Exception {
            if (!pending.open().isEmpty()) {
                store.setPendingOutput(job, pending);
            }
            List<Optional<Output>> outputs = new ArrayList<>();
            for (Delivery delivery : deliveries) {
                outputs.add(
                        switch (delivery) {
                            case Delivery.ToResult result -> {
                                storage.createFolder(result.folder());
                                yield Optional.of(new Output.Result(
                                        result.folder().toString(),
                                        result.limit().orElse(null)));
                            }
                            case Delivery.ToFolder write ->
                                progress.stoppable(() -> new Commit(storage, write.folder(), job).begin(write.rules()))
                                        .map(write::staged);
                        });
            }
            return outputs;
        }

        Completion commit(List<Optional<Output>> outputs, Map<Output, Product> products) {
            List<Staged> staged = new ArrayList<>();
            for (int target = 0; target < deliveries.size(); target++) {
                Product product = outputs.get(target).map(products::get).orElse(null);
                outcomes.add(
                        switch (deliveries.get(target)) {
                            case Delivery.ToResult result -> {
                                resultFiles = files(Objects.requireNonNull(product)).stream()
                                        .map(Location::name)
                                        .toList();
                                yield new Outcome.Rows(result.schema(), product.rows());
                            }
                            case Delivery.ToFolder write -> {
                                if (product == null) {
                                    yield skip(write);
                                }
                                staged.add(new Staged(target, write, files(product)));
                                yield new Outcome.Written(
                                        write.folder().toString(),
                                        product.files().size(),
                                        product.rows());
                            }
                        });
            }
            commitInTurn(staged);
            return completion();
        }

        private void commitInTurn(List<Staged> staged) {
            List<String> folders = staged.stream()
                    .map(next -> next.write().folder().toString())
                    .toList();
            List<String> committed = new ArrayList<>();
            for (int turn = 0; turn < staged.size(); turn++) {
                Staged next = staged.get(turn);
                pending = new Pending(folders.subList(turn, folders.size()), List.copyOf(committed), completion());
                store.setPendingOutput(job, pending);
                progress.committing(folders.get(turn));
                if (new Commit(storage, next.write().folder(), job)
                        .commit(next.write().rules(), next.files())) {
                    committed.add(folders.get(turn));
                } else {
                    outcomes.set(next.target(), skip(next.write()));
                }
                filesChanged.run();
            }
        }

        private Outcome skip(Delivery.ToFolder write) {
            progress.note("Leaving " + write.folder() + " as it is, since it holds data");
            return new Outcome.Written(write.folder().toString(), 0, 0);
        }

        private Completion completion() {
            return new Completion(
                    outcomes.size() == 1 ? outcomes.getFirst() : new Outcome.Several(List.copyOf(outcomes)),
                    resultFiles);
        }

        private static List<Location> files(Product product) {
            return product.files().stream()
                    .map(file -> Location.of(file.location()))
                    .toList();
        }
    }

    /** Files that wait for their commit, and the position of their sink. */
    private record Staged(int target, Delivery.ToFolder write, List<Location> files) {}
}
