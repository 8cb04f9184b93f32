package dev.pintail.controlplane.tls;

import io.quarkus.vertx.http.HttpServer;
import io.quarkus.vertx.http.HttpServerOptionsCustomizer;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import java.util.Set;

/**
 * The port for executors, programs and other replicas. If their traffic is encrypted it is a second one, with the same
 * routes as the users' port, under a key that never leaves this process. Otherwise it is the users' port.
 */
public final class InternalPort implements HttpServerOptionsCustomizer {
    private final HttpServer server;
    private final InetAddress host;
    private final Optional<Encryption> encryption;

    private InternalPort(HttpServer server, InetAddress host, Optional<Encryption> encryption) {
        this.server = server;
        this.host = host;
        this.encryption = encryption;
    }

    /** Takes the address at which the others reach this service. */
    public static InternalPort plain(HttpServer server, InetAddress host) {
        return new InternalPort(server, host, Optional.empty());
    }

    /** As {@link #plain}, with the port to open, or 0 for any. */
    public static InternalPort encrypted(HttpServer server, InetAddress host, int port) {
        return new InternalPort(
                server, host, Optional.of(new Encryption(port, SelfSigned.generate(host.getHostAddress()))));
    }

    public boolean isEncrypted() {
        return encryption.isPresent();
    }

    /** Its port is right only once the service listens. */
    public InternalAddress address() {
        return encryption
                .map(tls -> new InternalAddress(
                        url("https", server.getSecurePort()), tls.identity().certificate()))
                .orElseGet(() -> new InternalAddress(url("http", server.getPort()), null));
    }

    /** Quarkus opens the port only if it is given a key. */
    @Override
    public void customizeHttpsServer(HttpServerOptions options) {
        encryption.ifPresent(tls -> options.setPort(tls.port())
                // The JDK's ciphers are fast only under the optimising compiler, which the service does without.
                .setSslEngineOptions(new OpenSSLEngineOptions())
                .setEnabledSecureTransportProtocols(Set.of("TLSv1.3"))
                .setKeyCertOptions(new PemKeyCertOptions()
                        .setCertValue(Buffer.buffer(tls.identity().certificate()))
                        .setKeyValue(Buffer.buffer(tls.identity().key()))));
    }

    private URI url(String scheme, int port) {
        try {
            return new URI(scheme, null, host.getHostAddress(), port, null, null, null);
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private record Encryption(int port, SelfSigned identity) {}
}
