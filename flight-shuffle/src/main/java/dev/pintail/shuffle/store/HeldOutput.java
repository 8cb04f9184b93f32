package dev.pintail.shuffle.store;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.DataType;
import dev.pintail.shuffle.format.BlockLayout;
import dev.pintail.shuffle.format.Run;
import dev.pintail.storage.IoFailures;
import dev.pintail.storage.Location;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's output: its runs, each in memory or in the attempt's file, and an index of their blocks. The file is
 * open only while it is used, so an executor can hold more outputs than it may have open files.
 */
public final class HeldOutput {
    private final AttemptId attempt;
    private final List<DataType> types;
    private final Path file;
    private final Budget budget;
    private final BufferAllocator allocator;
    private final List<HeldRun> runs = new ArrayList<>();
    private final long[] partitionRows;
    private final long[] partitionBytes;
    private long fileSize;
    private State state = State.WRITING;

    HeldOutput(
            AttemptId attempt,
            List<DataType> types,
            int partitions,
            Path file,
            Budget budget,
            BufferAllocator allocator) {
        this.attempt = attempt;
        this.types = types;
        this.file = file;
        this.budget = budget;
        this.allocator = allocator;
        this.partitionRows = new long[partitions];
        this.partitionBytes = new long[partitions];
    }

    /** Keeps a run's bytes, which the caller still closes. */
    public synchronized void append(Run run) {
        require(State.WRITING);
        long[] offsets = Run.offsets(run.blocks());
        long size = offsets[partitionRows.length];
        if (budget.tryTake(run.bytes().capacity())) {
            run.bytes().getReferenceManager().retain();
            runs.add(new HeldRun(run.bytes(), 0, offsets));
        } else {
            writeToFile(run.bytes().nioBuffer(0, Math.toIntExact(size)));
            runs.add(new HeldRun(null, fileSize, offsets));
            fileSize += size;
        }
        for (int partition = 0; partition < partitionRows.length; partition++) {
            partitionRows[partition] += run.blocks().get(partition).rows();
            partitionBytes[partition] += run.blocks().get(partition).size();
        }
    }

    /** Opens the output to readers, and returns the size of each partition. */
    public synchronized List<Product.PartitionSize> finish() {
        require(State.WRITING);
        state = State.WHOLE;
        return IntStream.range(0, partitionRows.length)
                .mapToObj(i -> new Product.PartitionSize(partitionRows[i], new DataSize(partitionBytes[i])))
                .toList();
    }

    List<DataType> types() {
        return types;
    }

    public int partitions() {
        return partitionRows.length;
    }

    /** What it has on disk. */
    synchronized DataSize fileSize() {
        return new DataSize(fileSize);
    }

    /** The blocks of some partitions, by partition and then in the order written. Each is read when it is asked for. */
    public synchronized List<Block> blocks(int from, int to) {
        require(State.WHOLE);
        Objects.checkFromToIndex(from, to, partitionRows.length);
        List<Block> blocks = new ArrayList<>();
        for (int partition = from; partition < to; partition++) {
            for (HeldRun run : runs) {
                long offset = run.offsets[partition];
                long size = run.offsets[partition + 1] - offset;
                if (size > 0) {
                    blocks.add(
                            run.memory == null
                                    ? new InFile(run.position + offset, size)
                                    : new InMemory(run.memory, offset, size));
                }
            }
        }
        return blocks;
    }

    /** Frees the memory and the file. Batches that readers already have stay valid. */
    synchronized void drop() {
        state = State.DROPPED;
        for (HeldRun run : runs) {
            if (run.memory != null) {
                budget.giveBack(run.memory.capacity());
                run.memory.close();
            }
        }
        runs.clear();
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static PintailException missing(AttemptId attempt) {
        return new PintailException(ErrorCode.SHUFFLE_LOST, "The shuffle output of task " + attempt + " is not held");
    }

    private void require(State required) {
        if (state != required) {
            throw missing(attempt);
        }
    }

    private void writeToFile(ByteBuffer bytes) {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
        } catch (IOException e) {
            throw IoFailures.of(new Location.Local(file), e);
        }
    }

    private void readFromFile(long position, ByteBuffer target) {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.position(position);
            while (target.hasRemaining()) {
                if (channel.read(target) < 0) {
                    throw new EOFException("its file is cut short");
                }
            }
        } catch (IOException e) {
            throw new PintailException(
                    ErrorCode.SHUFFLE_LOST,
                    "The shuffle output of task " + attempt + " cannot be read: " + e.getMessage(),
                    e);
        }
    }

    private final class InMemory implements Block {
        private final ArrowBuf run;
        private final long start;
        private final long size;

        InMemory(ArrowBuf run, long start, long size) {
            this.run = run;
            this.start = start;
            this.size = size;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public ArrowRecordBatch batch() {
            synchronized (HeldOutput.this) {
                require(State.WHOLE);
                return BlockLayout.read(run.slice(start, size));
            }
        }

        @Override
        public void copy(long offset, ByteBuffer target) {
            synchronized (HeldOutput.this) {
                require(State.WHOLE);
                target.put(run.nioBuffer(start + offset, target.remaining()));
            }
        }
    }

    private final class InFile implements Block {
        private final long start;
        private final long size;

        InFile(long start, long size) {
            this.start = start;
            this.size = size;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public ArrowRecordBatch batch() {
            try (ArrowBuf block = allocator.buffer(size)) {
                copy(0, block.nioBuffer(0, Math.toIntExact(size)));
                return BlockLayout.read(block.slice(0, size));
            }
        }

        @Override
        public void copy(long offset, ByteBuffer target) {
            readFromFile(start + offset, target);
        }
    }

    private enum State {
        WRITING,
        WHOLE,
        DROPPED
    }

    /** A run that is in memory, or else at a position in the file. */
    private static final class HeldRun {
        final @Nullable ArrowBuf memory;
        final long position;
        final long[] offsets;

        HeldRun(@Nullable ArrowBuf memory, long position, long[] offsets) {
            this.memory = memory;
            this.position = position;
            this.offsets = offsets;
        }
    }
}
