package dev.pintail.controlplane.tls;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.net.OpenSSLEngineOptions;
import io.vertx.core.net.PemTrustOptions;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Where executors, programs and other replicas reach one service. It holds no secret, and can be stored as JSON.
 *
 * @param url with the scheme {@code https} if there is a certificate, and otherwise {@code http}
 * @param certificate as PEM: the only one that a caller may accept there
 */
public record InternalAddress(URI url, @Nullable String certificate) {
    /** The options of a client whose requests go to this service, and which takes no other for it. */
    public HttpClientOptions clientOptions() {
        HttpClientOptions options =
                new HttpClientOptions().setDefaultHost(url.getHost()).setDefaultPort(url.getPort());
        return certificate == null
                ? options
                : options.setSsl(true)
                        .setSslEngineOptions(new OpenSSLEngineOptions())
                        .setTrustOptions(new PemTrustOptions().addCertValue(Buffer.buffer(certificate)));
    }
}
