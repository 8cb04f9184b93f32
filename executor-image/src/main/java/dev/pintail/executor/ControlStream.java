package dev.pintail.executor;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Line;
import dev.pintail.protocol.task.LineReader;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.tls.Trust;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The one stream between an executor and the control plane: a WebSocket with a line of JSON for each record. */
final class ControlStream {
    private static final Duration DIAL_TIMEOUT = Duration.ofSeconds(30);

    private final Listener listener = new Listener();
    private final CompletableFuture<WebSocket> socket;
    private final CompletableFuture<@Nullable Void> greeted = new CompletableFuture<>();

    /** Starts to dial, without waiting. */
    ControlStream(Target target) {
        URI url = target.url();
        this.socket = CompletableFuture.supplyAsync(
                        target::newClient, dial -> Thread.ofPlatform().daemon().start(dial))
                .thenCompose(client -> client.newWebSocketBuilder()
                        .header("Authorization", "Bearer " + target.token())
                        .header(Protocol.HEADER, Integer.toString(Protocol.VERSION))
                        .connectTimeout(DIAL_TIMEOUT)
                        .buildAsync(url, listener))
                .exceptionally(cause -> {
                    throw new PintailException(
                            ErrorCode.SERVICE_UNAVAILABLE,
                            "Cannot reach the control plane at " + url + ": " + explain(cause),
                            cause);
                });
    }

    /** Waits until the control plane has answered, and fails if it does not. */
    void awaitOpen() {
        socket.join();
    }

    /** Sends the greeting, and passes on each order in turn until the stream ends. */
    void serve(FromExecutor.Ready greeting, Consumer<ToExecutor> orders) {
        listener.orders.complete(orders);
        socket.join().request(Long.MAX_VALUE);
        send(Json.write(greeting));
        greeted.complete(null);
        listener.ended.join();
    }

    /** Says that the executor has been told to terminate, though never before the greeting. */
    void sendLeaving() {
        greeted.join();
        send(Json.write(new FromExecutor.Leaving()));
    }

    /** Sends a message. One that cannot be sent ends the stream, and the control plane then counts its tasks as lost. */
    synchronized void send(String message) {
        if (!listener.ended.isDone()) {
            socket.join()
                    .sendText(message, true)
                    .exceptionally(_ -> {
                        end();
                        return socket.join();
                    })
                    .join();
        }
    }

    /** A count that rises whenever something is heard. */
    long heard() {
        return listener.heard.get();
    }

    /** Sends nothing more. */
    void end() {
        listener.ended.complete(null);
    }

    private static String explain(Throwable thrown) {
        return Optional.ofNullable(thrown.getCause())
                .flatMap(cause -> cause instanceof WebSocketHandshakeException refusal
                        ? refusal.getResponse().headers().firstValue(Protocol.HEADER)
                        : Optional.empty())
                .map(version ->
                        "it speaks version %s of the protocol, and this executor speaks %s. Use the executor image of the same release"
                                .formatted(version, Protocol.VERSION))
                .orElseGet(() -> String.valueOf(thrown.getMessage()));
    }

    /**
     * Where to dial, and with what.
     *
     * @param certificate the only one to accept, if the stream is encrypted
     */
    record Target(URI url, String token, Optional<String> certificate) {
        private HttpClient newClient() {
            HttpClient.Builder client = HttpClient.newBuilder();
            certificate.map(Trust::only).ifPresent(client::sslContext);
            return client.build();
        }

        /** Leaves out the token. */
        @Override
        public String toString() {
            return url.toString();
        }
    }

    private static final class Listener implements WebSocket.Listener {
        final CompletableFuture<Consumer<ToExecutor>> orders = new CompletableFuture<>();
        final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
        final AtomicLong heard = new AtomicLong();
        private final LineReader lines = new LineReader();
        private StringBuilder message = new StringBuilder();

        /** Asks for no message yet: nothing can be obeyed until the executor is ready. */
        @Override
        public void onOpen(WebSocket socket) {}

        @Override
        public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
            heard.incrementAndGet();
            message.append(part);
            if (last) {
                String json = message.toString();
                message = new StringBuilder();
                json.lines()
                        .forEach(line -> lines.read(Json.read(line, Line.class)).ifPresent(orders.join()));
            }
            return null;
        }

        @Override
        public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            ended.complete(null);
            return null;
        }

        /** A broken connection is how a control plane that was killed says goodbye. Anything else is a fault. */
        @Override
        public void onError(WebSocket socket, Throwable error) {
            if (error instanceof IOException) {
                ended.complete(null);
            } else {
                ended.completeExceptionally(error);
            }
        }
    }
}
