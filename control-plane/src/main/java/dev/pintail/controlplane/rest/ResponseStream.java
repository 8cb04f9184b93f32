package dev.pintail.controlplane.rest;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletionException;

/**
 * A response's body, with one chunk on the wire while the next is filled, so a slow reader holds back the writer. The
 * head goes out with the first chunk. Only {@link #finish} ends the body: closing the stream does not.
 */
final class ResponseStream extends OutputStream {
    private static final int CHUNK_BYTES = 128 << 10;

    /** A chunk that fills slowly, as from many small files, goes out unfilled, so that a proxy sees the response is alive. */
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(5);

    private final HttpServerResponse response;
    private long lastSent = System.nanoTime();
    private final ByteArrayOutputStream chunk = new ByteArrayOutputStream();
    private Future<Void> sending = Future.succeededFuture();

    ResponseStream(HttpServerResponse response) {
        this.response = response;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        chunk.write(bytes, offset, length);
        if (chunk.size() >= CHUNK_BYTES || System.nanoTime() - lastSent > LONGEST_HOLD.toNanos()) {
            flush();
        }
    }

    @Override
    public void flush() {
        awaitSent();
        if (!response.headWritten()) {
            response.setChunked(true);
        }
        sending = response.write(take());
        lastSent = System.nanoTime();
    }

    void finish() {
        awaitSent();
        response.end(take());
    }

    private Buffer take() {
        Buffer taken = Buffer.buffer(chunk.toByteArray());
        chunk.reset();
        return taken;
    }

    private void awaitSent() {
        try {
            sending.toCompletionStage().toCompletableFuture().join();
        } catch (CompletionException e) {
            throw new ReaderLeft(e);
        }
    }

    /** The client has gone, so there is no one left to tell. */
    static final class ReaderLeft extends RuntimeException {
        ReaderLeft(Throwable cause) {
            super(cause);
        }
    }
}
