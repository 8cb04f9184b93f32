package dev.pintail.controlplane.rest;

import dev.pintail.protocol.error.ErrorCode;
import io.vertx.core.Context;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A request's body, fetched a chunk at a time as it is read, so a slow reader holds back the client. */
final class RequestStream extends InputStream {
    private static final String KEY = RequestStream.class.getName();

    /** How many chunks, of a few kilobytes each, may wait for the reader. */
    private static final int WINDOW = 64;

    private final HttpServerRequest request;
    private final Context eventLoop;
    private final BlockingQueue<Arrival> arrivals = new LinkedBlockingQueue<>();
    private InputStream chunk = InputStream.nullInputStream();
    private long chunks;
    private boolean ended;

    private RequestStream(RoutingContext context) {
        this.request = context.request();
        this.eventLoop = context.vertx().getOrCreateContext();
    }

    /** A route's first handler. It runs on the event loop, before any of the body can be missed. */
    static void hold(RoutingContext context) {
        RequestStream body = new RequestStream(context);
        body.listen();
        context.put(KEY, body).next();
    }

    static RequestStream of(RoutingContext context) {
        return Objects.requireNonNull(context.get(KEY));
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        while (chunk.available() == 0 && !ended) {
            switch (next()) {
                case Chunk(Buffer content) -> chunk = new ByteArrayInputStream(content.getBytes());
                case End() -> ended = true;
                case Break(Throwable cause) ->
                    throw new Refusal(
                            400, ErrorCode.INVALID_REQUEST, "The request's body broke off: " + cause.getMessage());
            }
        }
        return chunk.read(bytes, offset, length);
    }

    /** Discards what is left, because many clients read no answer until they have sent it all. */
    @Override
    public void close() {
        eventLoop.runOnContext(_ -> {
            if (!request.isEnded()) {
                request.handler(_ -> {}).resume();
            }
        });
    }

    private void listen() {
        request.pause();
        request.handler(content -> arrivals.add(new Chunk(content)));
        request.endHandler(_ -> arrivals.add(new End()));
        request.exceptionHandler(cause -> arrivals.add(new Break(cause)));
        if (request.headers().contains(HttpHeaders.EXPECT, HttpHeaders.CONTINUE, true)) {
            request.response().writeContinue();
        }
    }

    private Arrival next() throws InterruptedIOException {
        if (chunks++ % WINDOW == 0) {
            eventLoop.runOnContext(_ -> request.fetch(WINDOW));
        }
        try {
            return arrivals.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    private sealed interface Arrival {}

    private record Chunk(Buffer content) implements Arrival {}

    private record End() implements Arrival {}

    private record Break(Throwable cause) implements Arrival {}
}
