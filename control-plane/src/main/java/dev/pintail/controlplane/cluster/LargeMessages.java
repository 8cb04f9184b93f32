package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.type.DataSize;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.http.HttpServerOptions;
import jakarta.inject.Singleton;

/** Lifts the limit on WebSocket messages, since a task's report may carry an answer or thousands of partitions. */
@Singleton
final class LargeMessages implements HttpServerOptionsCustomizer {
    /** Far above any real report. The JDK's client, which executors use, garbles a longer message. */
    private static final int LIMIT = Math.toIntExact(DataSize.ofMebibytes(32).bytes());

    @Override
    public void customizeHttpServer(HttpServerOptions options) {
        options.setMaxWebSocketMessageSize(LIMIT).setMaxWebSocketFrameSize(LIMIT);
    }
}
