package dev.pintail.shuffle.flight;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.shuffle.format.BatchSource;
import org.apache.arrow.flight.CallStatus;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/**
 * Sends one stream. It sends only while the reader keeps up, and is called again when there is room, so no thread waits
 * on a slow reader. gRPC makes a stream's calls one at a time.
 */
final class Delivery {
    private final BatchSource source;
    private final VectorSchemaRoot root;
    private final VectorLoader loader;
    private final ServerStreamListener listener;
    private boolean ended;

    Delivery(BatchSource source, VectorSchemaRoot root, ServerStreamListener listener) {
        this.source = source;
        this.root = root;
        this.loader = new VectorLoader(root);
        this.listener = listener;
    }

    static FlightRuntimeException refusal(RuntimeException cause) {
        Failure failure = Failure.of(cause);
        CallStatus status = failure.code() == ErrorCode.SHUFFLE_LOST ? CallStatus.NOT_FOUND : CallStatus.INTERNAL;
        return status.withDescription(failure.message()).toRuntimeException();
    }

    void start() {
        listener.setUseZeroCopy(true);
        listener.setOnCancelHandler(this::end);
        listener.setOnReadyHandler(this::sendWhileReady);
        listener.start(root);
        sendWhileReady();
    }

    private void sendWhileReady() {
        try {
            while (!ended && listener.isReady()) {
                sendNext();
            }
        } catch (RuntimeException e) {
            end();
            listener.error(refusal(e));
        }
    }

    private void sendNext() {
        try (ArrowRecordBatch batch = source.next()) {
            if (batch == null) {
                end();
                listener.completed();
            } else {
                loader.load(batch);
                listener.putNext();
            }
        }
    }

    private void end() {
        ended = true;
        root.close();
        source.close();
    }
}
