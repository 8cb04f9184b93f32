package dev.pintail.shuffle.spool;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.shuffle.store.HeldOutput;
import dev.pintail.storage.ActivityLog;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;

/** Copies held outputs to storage, as one object for each attempt in a folder for each job, and reads them back. */
public final class Spool implements AutoCloseable {
    /** Small outputs wait on the network's delay, and a large one is sent in parallel parts anyway. */
    private static final int UPLOADS_AT_ONCE = 8;

    private static final Duration REMOVAL_PATIENCE = Duration.ofSeconds(2);

    private final Storage storage;
    private final Location folder;
    private final Semaphore places = new Semaphore(UPLOADS_AT_ONCE, true);
    private final Map<String, Uploads> jobs = new HashMap<>();
    private final ExecutorService removals = Executors.newVirtualThreadPerTaskExecutor();

    public Spool(Storage storage, Location folder) {
        this.storage = storage;
        this.folder = folder;
    }

    /**
     * Starts to copy an output, unless it has been copied or is being.
     *
     * @return the object's address, once it is whole. This never completes if the job is released first
     */
    public synchronized CompletionStage<String> upload(AttemptId attempt, HeldOutput output) {
        Uploads uploads = jobs.computeIfAbsent(attempt.job(), _ -> new Uploads());
        return uploads.start(folder.child(attempt.job()).child(ToExecutor.Spool.fileName(attempt)), output);
    }

    /** Starts to read some partitions of the output at an address that {@link #upload} gave, on any executor. */
    public BatchSource read(String address, Portion.Partitions partitions, BufferAllocator allocator, ActivityLog log) {
        return new SpoolReader(Location.of(address), partitions, storage, allocator, log);
    }

    /** Stops a job's uploads, and starts to remove the objects that they made. */
    public synchronized void release(String job) {
        Uploads uploads = jobs.remove(job);
        if (uploads != null) {
            uploads.threads.shutdownNow();
            removals.execute(() -> remove(job, uploads));
        }
    }

    /** Stops every upload, and gives removals a moment to end. The objects of jobs not yet released stay. */
    @Override
    public synchronized void close() {
        jobs.values().forEach(uploads -> uploads.threads.shutdownNow());
        removals.shutdown();
        try {
            var _ = removals.awaitTermination(REMOVAL_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void remove(String job, Uploads uploads) {
        uploads.threads.close();
        try {
            Parallel.forEach(List.copyOf(uploads.addresses.keySet()), storage::delete);
            storage.delete(folder.child(job));
        } catch (PintailException e) {
            System.getLogger(Spool.class.getName())
                    .log(System.Logger.Level.WARNING, "job=" + job + " Spooled output stays: " + e.getMessage());
        }
    }

    /** One job's uploads. */
    private final class Uploads {
        final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        final Map<Location, CompletableFuture<String>> addresses = new HashMap<>();

        CompletionStage<String> start(Location object, HeldOutput output) {
            CompletableFuture<String> earlier = addresses.get(object);
            if (earlier != null && !earlier.isCompletedExceptionally()) {
                return earlier;
            }
            CompletableFuture<String> address = new CompletableFuture<>();
            addresses.put(object, address);
            threads.execute(() -> copy(output, object, address));
            return address;
        }

        private void copy(HeldOutput output, Location object, CompletableFuture<String> address) {
            try {
                places.acquire();
                try {
                    storage.write(object, new SpoolObject(output));
                } finally {
                    places.release();
                }
                if (!threads.isShutdown()) {
                    address.complete(object.toString());
                }
            } catch (InterruptedException | RuntimeException e) {
                if (!threads.isShutdown()) {
                    address.completeExceptionally(e);
                }
            }
        }
    }
}
