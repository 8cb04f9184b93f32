package dev.pintail.shuffle.spool;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.shuffle.format.BlockLayout;
import dev.pintail.storage.ActivityLog;
import dev.pintail.storage.ByteRange;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/**
 * Some partitions of a {@link SpoolObject}. They are fetched in pieces, one ahead of the reader, so a reader that pauses
 * holds little memory and no connection.
 */
final class SpoolReader implements BatchSource {
    private static final long PIECE_BYTES = 4 << 20;

    private final Location location;
    private final Storage storage;
    private final BufferAllocator allocator;
    private final ActivityLog log;
    private ByteBuffer unread = ByteBuffer.allocate(0);
    private long unfetched;
    private @Nullable Future<Piece> ahead;
    private boolean closed;

    /** Starts to fetch, without waiting. */
    SpoolReader(
            Location location,
            Portion.Partitions partitions,
            Storage storage,
            BufferAllocator allocator,
            ActivityLog log) {
        this.location = location;
        this.storage = storage;
        this.allocator = allocator;
        this.log = log;
        this.ahead = start(() -> {
            StoredFile object = storage.find(location).orElseThrow(() -> new FileNotFoundException("it is not there"));
            return fetch(object, SpoolObject.locate(partitions, object, storage));
        });
    }

    @Override
    public @Nullable ArrowRecordBatch next() {
        try {
            requireOpen();
            return unread.hasRemaining() || takePiece() ? readBlock() : null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw BatchSource.closed();
        } catch (CancellationException e) {
            throw BatchSource.closed();
        } catch (ExecutionException e) {
            throw lost(Objects.requireNonNullElse(e.getCause(), e));
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw lost(e);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (ahead != null) {
            ahead.cancel(true);
        }
    }

    private ArrowRecordBatch readBlock() throws IOException, ExecutionException, InterruptedException {
        ByteBuffer prefix = ByteBuffer.allocate(BlockHeader.BYTES);
        fill(prefix);
        BlockHeader header = BlockHeader.read(prefix.flip());
        int size = header.size();
        Objects.checkIndex(size, unread.remaining() + unfetched + 1);
        try (ArrowBuf block = allocator.buffer(size)) {
            fill(block.nioBuffer(0, size));
            header.check(block.nioBuffer(0, size));
            return BlockLayout.read(block.slice(0, size));
        }
    }

    private void fill(ByteBuffer target) throws IOException, ExecutionException, InterruptedException {
        while (target.hasRemaining()) {
            if (!unread.hasRemaining() && !takePiece()) {
                throw new EOFException("it is cut short");
            }
            int length = Math.min(unread.remaining(), target.remaining());
            target.put(unread.slice(unread.position(), length));
            unread.position(unread.position() + length);
        }
    }

    /** Waits for the next piece, and returns false if there is none. */
    private boolean takePiece() throws ExecutionException, InterruptedException {
        Future<Piece> awaited = ahead();
        if (awaited == null) {
            return false;
        }
        Piece piece = awaited.get();
        unread = piece.bytes();
        unfetched = piece.rest().length();
        fetchAfter(piece.object(), piece.rest());
        return unread.hasRemaining();
    }

    private synchronized void requireOpen() {
        if (closed) {
            throw BatchSource.closed();
        }
    }

    private synchronized @Nullable Future<Piece> ahead() {
        requireOpen();
        return ahead;
    }

    private synchronized void fetchAfter(StoredFile object, ByteRange rest) {
        ahead = closed || rest.length() == 0 ? null : start(() -> fetch(object, rest));
    }

    private Future<Piece> start(Callable<Piece> fetch) {
        FutureTask<Piece> task = new FutureTask<>(fetch);
        Thread.startVirtualThread(() -> log.within(() -> {
            task.run();
            return task;
        }));
        return task;
    }

    private Piece fetch(StoredFile object, ByteRange wanted) {
        Objects.checkFromToIndex(wanted.start(), wanted.end(), object.size().bytes());
        byte[] bytes = new byte[(int) Math.min(PIECE_BYTES, wanted.length())];
        long end = wanted.start() + bytes.length;
        storage.stream(
                object, new ByteRange(wanted.start(), end), content -> content.readNBytes(bytes, 0, bytes.length));
        return new Piece(ByteBuffer.wrap(bytes), object, new ByteRange(end, wanted.end()));
    }

    private PintailException lost(Throwable cause) {
        String reason = switch (cause) {
            case OutOfMemoryError full -> throw full;
            case PintailException known
            when known.failure().code() != ErrorCode.INPUT_CHANGED ->
                known.failure().message();
            case IOException _ -> cause.getMessage();
            default -> "it is damaged, or has been replaced";
        };
        return new PintailException(
                ErrorCode.SHUFFLE_LOST, "The shuffle output at " + location + " cannot be read: " + reason, cause);
    }

    private record Piece(ByteBuffer bytes, StoredFile object, ByteRange rest) {}
}
