package dev.pintail.shuffle.flight;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.format.BatchSource;
import dev.pintail.storage.ActivityLog;
import io.grpc.ClientCall;
import io.grpc.Metadata;
import io.grpc.Status;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.apache.arrow.flight.impl.Flight;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/** One stream from a peer. Batches arrive ahead of the reader, up to a bound; beyond it the peer is made to pause. */
final class Fetch implements BatchSource {
    private static final long PREFETCH_BYTES = 2 << 20;

    private final ClientCall<Flight.Ticket, Optional<ArrowRecordBatch>> call;
    private final String address;
    private final LongConsumer fetchedBytes;
    private final ActivityLog log;
    private final Runnable onUnreachable;
    private final Instant start = Instant.now();
    private final Deque<ArrowRecordBatch> arrived = new ArrayDeque<>();
    private long arrivedBytes;
    private long totalBytes;
    private boolean paused;
    private boolean closed;
    private @Nullable Status outcome;

    Fetch(
            ClientCall<Flight.Ticket, Optional<ArrowRecordBatch>> call,
            String address,
            LongConsumer fetchedBytes,
            ActivityLog log,
            Runnable onUnreachable) {
        this.log = log;
        this.call = call;
        this.address = address;
        this.fetchedBytes = fetchedBytes;
        this.onUnreachable = onUnreachable;
    }

    void start(Flight.Ticket ticket, Metadata headers) {
        call.start(new Listener(), headers);
        call.sendMessage(ticket);
        call.halfClose();
        call.request(1);
    }

    @Override
    public synchronized @Nullable ArrowRecordBatch next() {
        awaitNews();
        if (closed) {
            throw BatchSource.closed();
        }
        if (outcome != null && !outcome.isOk()) {
            throw new PintailException(
                    ErrorCode.SHUFFLE_LOST,
                    "Shuffled rows could not be fetched from " + address + ": " + reason(outcome),
                    outcome.asException());
        }
        ArrowRecordBatch batch = arrived.poll();
        if (batch != null) {
            arrivedBytes -= batch.computeBodyLength();
            requestIfRoom();
        }
        return batch;
    }

    @Override
    public void close() {
        synchronized (this) {
            logEnd(Status.OK);
            closed = true;
            arrived.forEach(ArrowRecordBatch::close);
            arrived.clear();
            notifyAll();
            if (outcome != null) {
                return;
            }
        }
        call.cancel("The reader needs no more", null);
    }

    private void awaitNews() {
        try {
            while (arrived.isEmpty() && outcome == null && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw BatchSource.closed();
        }
    }

    private synchronized void accept(Optional<ArrowRecordBatch> message) {
        if (closed) {
            message.ifPresent(ArrowRecordBatch::close);
            return;
        }
        message.ifPresent(batch -> {
            long size = batch.computeBodyLength();
            fetchedBytes.accept(size);
            arrivedBytes += size;
            totalBytes += size;
            arrived.add(batch);
            notifyAll();
        });
        paused = true;
        requestIfRoom();
    }

    private void requestIfRoom() {
        if (paused && arrivedBytes < PREFETCH_BYTES) {
            paused = false;
            call.request(1);
        }
    }

    private synchronized void end(Status status) {
        logEnd(status);
        outcome = status;
        notifyAll();
    }

    /** A fetch is over when its stream ends or its reader closes it, whichever comes first. */
    private void logEnd(Status status) {
        if (outcome == null && !closed) {
            log.add("Flight fetch", address, start, new DataSize(totalBytes), status.isOk() ? null : reason(status));
        }
    }

    private static String reason(Status status) {
        Throwable cause = status.getCause();
        // After a failed handshake, gRPC lists its handlers on a second line.
        String reason = Objects.requireNonNullElse(status.getDescription(), "")
                .lines()
                .findFirst()
                .orElse(status.getCode().name());
        return cause == null
                ? reason
                : reason + " (" + Throwables.getRootCause(cause).getMessage() + ")";
    }

    private final class Listener extends ClientCall.Listener<Optional<ArrowRecordBatch>> {
        @Override
        public void onMessage(Optional<ArrowRecordBatch> message) {
            accept(message);
        }

        @Override
        public void onClose(Status status, Metadata trailers) {
            if (status.getCode() == Status.Code.UNAVAILABLE) {
                onUnreachable.run();
            }
            end(status);
        }
    }
}
