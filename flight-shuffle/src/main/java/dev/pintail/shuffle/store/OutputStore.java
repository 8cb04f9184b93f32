package dev.pintail.shuffle.store;

import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.format.BatchSource;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** The outputs that one executor holds, by attempt. Any thread may use it. */
public final class OutputStore implements AutoCloseable {
    private final Path folder;
    private final Budget budget;
    private final BufferAllocator allocator;
    private final Map<AttemptId, HeldOutput> outputs = new ConcurrentHashMap<>();
    private final AtomicLong files = new AtomicLong();

    /** Makes a store that keeps what exceeds the budget in files in an existing folder. */
    public OutputStore(Path folder, Budget budget, BufferAllocator allocator) {
        this.folder = folder;
        this.budget = budget;
        this.allocator = allocator;
    }

    /** Starts an attempt's output. */
    public HeldOutput create(AttemptId attempt, List<DataType> types, int partitions) {
        Path file = folder.resolve(files.incrementAndGet() + ".shuffle");
        HeldOutput output = new HeldOutput(attempt, types, partitions, file, budget, allocator);
        if (outputs.putIfAbsent(attempt, output) != null) {
            throw new IllegalStateException("Task " + attempt + " has an output already");
        }
        return output;
    }

    /** The column types of an attempt's output. */
    public List<DataType> types(AttemptId attempt) {
        return find(attempt).types();
    }

    /** Reads finished outputs, or fails with {@link ErrorCode#SHUFFLE_LOST}. No call to the source waits for long. */
    public BatchSource read(Selection selection) {
        return new Blocks(selection.attempts().stream()
                .flatMap(attempt -> find(attempt).blocks(selection.from(), selection.to()).stream())
                .toList());
    }

    /** What an attempt's output has on disk; nothing if it is not held. */
    public DataSize fileSize(AttemptId attempt) {
        HeldOutput output = outputs.get(attempt);
        return output == null ? DataSize.ZERO : output.fileSize();
    }

    /** Frees an attempt's output, if it is held. */
    public void drop(AttemptId attempt) {
        HeldOutput output = outputs.remove(attempt);
        if (output != null) {
            output.drop();
        }
    }

    /** Frees all of a job's outputs, finished or not. */
    public void dropJob(String job) {
        outputs.keySet().stream().filter(attempt -> attempt.job().equals(job)).forEach(this::drop);
    }

    @Override
    public void close() {
        outputs.keySet().forEach(this::drop);
    }

    /** An attempt's output, or fails with {@link ErrorCode#SHUFFLE_LOST}. */
    public HeldOutput find(AttemptId attempt) {
        HeldOutput output = outputs.get(attempt);
        if (output == null) {
            throw HeldOutput.missing(attempt);
        }
        return output;
    }

    private static final class Blocks implements BatchSource {
        private final Iterator<Block> remaining;
        private volatile boolean closed;

        Blocks(List<Block> blocks) {
            this.remaining = blocks.iterator();
        }

        @Override
        public @Nullable ArrowRecordBatch next() {
            if (closed) {
                throw BatchSource.closed();
            }
            return remaining.hasNext() ? remaining.next().batch() : null;
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
