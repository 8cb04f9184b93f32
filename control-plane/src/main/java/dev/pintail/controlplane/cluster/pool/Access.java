package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.tls.InternalAddress;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How executors and programs reach the service and what it stores.
 *
 * @param service asked for at each start, since the port is not known until the service listens
 * @param handsOver whether another service would go on with this one's jobs, and so has a use for their shuffles
 */
public record Access(
        Supplier<InternalAddress> service, ExecutorCredentials credentials, Depot depot, boolean handsOver) {
    /** Of the stream that executors dial. */
    public static final String STREAM_PATH = "/internal/executors";

    URI streamUrl() {
        return URI.create(service.get().url().toString().replaceFirst("^http", "ws") + STREAM_PATH);
    }

    /** Present if the service is reached over TLS. */
    Optional<String> certificate() {
        return Optional.ofNullable(service.get().certificate());
    }
}
