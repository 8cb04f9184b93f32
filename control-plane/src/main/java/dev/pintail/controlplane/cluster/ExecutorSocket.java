package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.Access;
import dev.pintail.controlplane.secret.Secrets;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import io.quarkus.websockets.next.OnClose;
import io.quarkus.websockets.next.OnError;
import io.quarkus.websockets.next.OnTextMessage;
import io.quarkus.websockets.next.UserData;
import io.quarkus.websockets.next.WebSocket;
import io.quarkus.websockets.next.WebSocketConnection;
import io.smallrye.common.annotation.NonBlocking;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpClosedException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jboss.logging.Logger;

/**
 * The stream that each executor dials: a line of JSON for each record, in order. Any error ends the stream, and
 * so the executor.
 */
@WebSocket(path = Access.STREAM_PATH, endpointId = ExecutorSocket.ID)
final class ExecutorSocket {

    static final String ID = "executors";

    private static final Logger LOG = Logger.getLogger(ExecutorSocket.class);
    private static final UserData.TypedKey<String> EXECUTOR = UserData.TypedKey.forString("executor");

    private final SchedulerLoop loop;
    private final Secrets secrets;

    ExecutorSocket(SchedulerLoop loop, Secrets secrets) {
        this.loop = loop;
        this.secrets = secrets;
    }

    @OnTextMessage
    @NonBlocking
    void receive(String text, WebSocketConnection connection) {
        Reports.readAll(text).forEach(report -> take(report, connection));
    }

    private void take(FromExecutor report, WebSocketConnection connection) {
        if (report instanceof FromExecutor.Ready ready) {
            String holder = connection.userData().get(ExecutorGate.HOLDER);
            if (!holder.equals(ready.executor()) || !loop.connected(holder, new Stream(holder, connection))) {
                throw new IllegalStateException("The executor " + holder + " is not awaited, or gave another's name");
            }
            connection.userData().put(EXECUTOR, ready.executor());
        }
        loop.reported(Objects.requireNonNull(connection.userData().get(EXECUTOR), "Ready must come first"), report);
    }

    @OnClose
    @NonBlocking
    void closed(WebSocketConnection connection) {
        String executor = connection.userData().get(EXECUTOR);
        if (executor != null) {
            loop.disconnected(executor);
        }
    }

    @OnError
    Uni<Void> failed(Throwable error, WebSocketConnection connection) {
        // A broken connection is how every stopped executor looks from here.
        boolean broken = error instanceof IOException || error instanceof HttpClosedException;
        LOG.log(broken ? Logger.Level.DEBUG : Logger.Level.WARN, "Closing an executor's stream", error);
        closed(connection);
        return connection.isOpen() ? connection.close() : Uni.createFrom().voidItem();
    }

    private final class Stream implements ExecutorStream {
        private final String executor;
        private final WebSocketConnection connection;
        private final OrderEncoder encoder = new OrderEncoder();

        Stream(String executor, WebSocketConnection connection) {
            this.executor = executor;
            this.connection = connection;
        }

        @Override
        public void send(List<ToExecutor> orders) {
            String text = encoder.encode(orders.stream().map(this::withSecrets).toList());
            connection.sendText(text).subscribe().with(_ -> {}, _ -> loop.disconnected(executor));
        }

        /** Secrets join an order only here, so that nothing which holds or records orders has them. */
        private ToExecutor withSecrets(ToExecutor order) {
            return order instanceof ToExecutor.RunTask task
                    ? task.withSecrets(secrets.lentTo(task.id().job()))
                    : order;
        }

        @Override
        public void close() {
            connection.close().subscribe().with(_ -> {}, _ -> {});
        }
    }
}
