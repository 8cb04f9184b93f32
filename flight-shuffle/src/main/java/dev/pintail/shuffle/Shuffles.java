package dev.pintail.shuffle;

import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor.Upstream;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.flight.Peers;
import dev.pintail.shuffle.flight.Secret;
import dev.pintail.shuffle.flight.ShuffleServer;
import dev.pintail.shuffle.scatter.Partitioner;
import dev.pintail.shuffle.store.BatchCache;
import dev.pintail.shuffle.store.Budget;
import dev.pintail.shuffle.store.HeldOutput;
import dev.pintail.shuffle.store.OutputStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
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
    private final String address;

    /**
     * Starts to serve on loopback, to callers that know the secret.
     *
     * @param folder an existing folder for output that does not fit in memory
     * @param memory for held output, for the cache and for rows in flight
     * @param writers how many tasks may write at once
     * @param allocator best made by {@link #newAllocator}
     */
    public Shuffles(String secret, Path folder, DataSize memory, int writers, BufferAllocator allocator)
            throws IOException {
        this.allocator = allocator;
        this.largestRun = Collections.min(List.of(LARGEST_RUN, memory.times(RUN_SHARE / writers)));
        Budget budget = new Budget(memory.times(HELD_SHARE));
        this.store = new OutputStore(folder, budget, allocator);
        this.cache = new BatchCache(budget);
        this.server = new ShuffleServer(store, new Secret(secret), allocator);
        this.peers = new Peers(new Secret(secret), allocator);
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

    /** Reads partitions of some outputs, in whatever order is quickest. */
    public ShuffleReader read(List<Upstream> upstream, Portion.Partitions partitions) {
        return reader(Leg.byExecutor(upstream, address), partitions);
    }

    /** Reads the outputs in the order listed; each by partition, and each partition in the order written. */
    public ShuffleReader readInOrder(List<Upstream> upstream, Portion.Partitions partitions) {
        return reader(Leg.inOrder(upstream), partitions);
    }

    /** Frees all of a job's outputs. */
    public void release(String job) {
        store.dropJob(job);
    }

    @Override
    public void close() {
        peers.close();
        server.close();
        store.close();
        cache.close();
    }

    private ShuffleReader reader(List<Leg> legs, Portion.Partitions partitions) {
        return new ShuffleReader(
                legs,
                (leg, fetchedBytes) -> leg.address().equals(address)
                        ? store.read(leg.selection(partitions))
                        : peers.fetch(leg.address(), leg.selection(partitions), fetchedBytes));
    }
}
