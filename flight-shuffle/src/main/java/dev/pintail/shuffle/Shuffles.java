package dev.pintail.shuffle;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.flight.Peers;
import dev.pintail.shuffle.flight.Secret;
import dev.pintail.shuffle.flight.ShuffleServer;
import dev.pintail.shuffle.scatter.Partitioner;
import dev.pintail.shuffle.spool.Spool;
import dev.pintail.shuffle.store.BatchCache;
import dev.pintail.shuffle.store.Budget;
import dev.pintail.shuffle.store.HeldOutput;
import dev.pintail.shuffle.store.OutputStore;
import dev.pintail.storage.ActivityLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** One executor's part in every shuffle: it holds what its tasks write, serves it, and fetches what they read. */
public final class Shuffles implements AutoCloseable {
    /** The rest of the memory is for rows on their way in and out. */
    private static final double HELD_SHARE = 0.6;

    /** A writer has a run's worth of input, in buffers up to half empty, and the run itself. */
    private static final double RUN_SHARE = 0.08;

    private static final DataSize LARGEST_RUN = DataSize.ofMebibytes(16);

    private final BufferAllocator allocator;
    private final DataSize largestRun;
    private final OutputStore store;
    private final BatchCache cache;
    private final ShuffleServer server;
    private final Peers peers;
    private final Spool spool;
    private final String address;

    /**
     * Starts to serve.
     *
     * @param folder an existing folder for output that does not fit in memory
     * @param memory for held output, for the cache and for rows in flight
     * @param writers how many tasks may write at once
     * @param spool closed with this
     * @param allocator best made by {@link #newAllocator}
     */
    public Shuffles(
            Endpoint endpoint, Path folder, DataSize memory, int writers, Spool spool, BufferAllocator allocator)
            throws IOException {
        this.allocator = allocator;
        this.largestRun = Collections.min(List.of(LARGEST_RUN, memory.times(RUN_SHARE / writers)));
        Budget budget = new Budget(memory.times(HELD_SHARE));
        this.store = new OutputStore(folder, budget, allocator);
        this.cache = new BatchCache(budget);
        Secret secret = new Secret(endpoint.secret());
        this.server = new ShuffleServer(endpoint.host(), store, secret, endpoint.key(), allocator);
        this.peers = new Peers(secret, endpoint.key(), allocator);
        this.spool = spool;
        this.address = server.address();
    }

    /** An allocator that gives what is asked. Arrow's default rounds up to a power of two, and so wastes the budget. */
    public static BufferAllocator newAllocator() {
        return new RootAllocator(AllocationListener.NOOP, Long.MAX_VALUE, size -> size);
    }

    /** The Flight address by which other executors name this one. */
    public String address() {
        return address;
    }

    /** Keeps rows in whatever memory held output leaves. */
    public BatchCache cache() {
        return cache;
    }

    /** Starts an attempt's output. */
    public ShuffleWriter write(AttemptId attempt, List<DataType> types, int partitions) {
        HeldOutput output = store.create(attempt, types, partitions);
        Partitioner partitioner = new Partitioner(types, partitions, largestRun, allocator, output::append);
        return new ShuffleWriter(partitioner, output, () -> store.drop(attempt));
    }

    /** Reads partitions of some outputs, in whatever order is quickest. Fetches go in the current {@link ActivityLog}. */
    public ShuffleReader read(List<Upstream> upstream, Portion.Partitions partitions) {
        return reader(Leg.byExecutor(upstream, address), partitions);
    }

    /** Reads the outputs in the order listed; each by partition, and each partition in the order written. */
    public ShuffleReader readInOrder(List<Upstream> upstream, Portion.Partitions partitions) {
        return reader(Leg.inOrder(upstream), partitions);
    }

    /** What an attempt's output, finished or not, has on disk. */
    public DataSize diskUse(AttemptId attempt) {
        return store.fileSize(attempt);
    }

    /**
     * Starts to copy a finished output to storage. It is still served here too.
     *
     * @return the address at which any executor can then read it. This never completes if the job is released first
     */
    public CompletionStage<String> spool(AttemptId attempt) {
        try {
            return spool.upload(attempt, store.find(attempt));
        } catch (PintailException notHeld) {
            return CompletableFuture.failedStage(notHeld);
        }
    }

    /** Frees all of a job's outputs, and removes those that this executor has spooled. */
    public void release(String job) {
        spool.release(job);
        store.dropJob(job);
    }

    @Override
    public void close() {
        spool.close();
        peers.close();
        server.close();
        store.close();
        cache.close();
    }

    private ShuffleReader reader(List<Leg> legs, Portion.Partitions partitions) {
        ActivityLog log = ActivityLog.current();
        return new ShuffleReader(legs, (leg, fetchedBytes) -> {
            if (leg.address().equals(address)) {
                return store.read(leg.selection(partitions));
            }
            return Peers.isPeer(leg.address())
                    ? peers.fetch(leg.address(), leg.selection(partitions), fetchedBytes, log)
                    : spool.read(leg.address(), partitions, allocator, log);
        });
    }
}
