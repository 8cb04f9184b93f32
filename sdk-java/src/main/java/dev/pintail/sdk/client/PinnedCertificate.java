package dev.pintail.sdk.client;

import dev.pintail.protocol.tls.Trust;
import java.net.URLConnection;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;

/** The certificate that a service hands to the programs that it runs, which accept no other from it. */
record PinnedCertificate(SSLSocketFactory sockets) {
    /** Present if the environment has a certificate, and this is the service that it names. */
    static Optional<PinnedCertificate> of(String service, Environment environment) {
        return environment
                .variable("PINTAIL_CERTIFICATE")
                .filter(pem -> environment.variable("PINTAIL_URL").equals(Optional.of(service)))
                .map(pem -> new PinnedCertificate(Trust.only(pem).getSocketFactory()));
    }

    void applyTo(URLConnection connection) {
        if (connection instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(sockets);
        }
    }
}
