package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.type.DataSize;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.http.HttpServerOptions;
import jakarta.inject.Singleton;

/** Lifts the limit on WebSocket messages, since a task's report may carry an answer or thousands of partitions. */
@Singleton
final class LargeMessages implements HttpServerOptionsCustomizer {
    private static final int LIMIT = Math.toIntExact(DataSize.ofMebibytes(64).bytes());

    @Override
    public void customizeHttpServer(HttpServerOptions options) {
        options.setMaxWebSocketMessageSize(LIMIT).setMaxWebSocketFrameSize(LIMIT);
    }
}
