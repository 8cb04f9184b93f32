package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Token;
import java.net.URI;
import java.util.function.Supplier;

/**
 * How executors and programs reach the service and what it stores. The URLs are asked for at each start, since the port
 * is not known until the service listens.
 *
 * @param controlUrl the stream that executors dial
 * @param serviceUrl the REST API, which programs use
 */
public record Access(Supplier<URI> controlUrl, Token executorSecret, Supplier<URI> serviceUrl, Depot depot) {}
