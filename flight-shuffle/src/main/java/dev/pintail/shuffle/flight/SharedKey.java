package dev.pintail.shuffle.flight;

import io.grpc.netty.GrpcSslContexts;
import io.netty.handler.ssl.SslContext;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import javax.net.ssl.SSLException;

/**
 * The TLS key that one tenant's executors share, and its certificate, both as PEM. Each serves under it, and fetches
 * only from a peer that does. The certificate names {@link ExecutorEnvironment#PEER_NAME}.
 */
public record SharedKey(String certificate, String key) {
    InputStream certificateBytes() {
        return new ByteArrayInputStream(certificate.getBytes(StandardCharsets.US_ASCII));
    }

    InputStream keyBytes() {
        return new ByteArrayInputStream(key.getBytes(StandardCharsets.US_ASCII));
    }

    SslContext clientContext() {
        try {
            return GrpcSslContexts.forClient()
                    .trustManager(certificateBytes())
                    .protocols("TLSv1.3")
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return certificate;
    }
}
