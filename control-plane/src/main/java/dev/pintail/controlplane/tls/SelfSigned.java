package dev.pintail.controlplane.tls;

import java.time.Duration;
import java.time.Instant;
import okhttp3.tls.HeldCertificate;

/**
 * A key and a certificate for one name, both as PEM. There is no authority: a peer is handed the very certificate, and
 * trusts no other. So the key can vouch for nothing else, and is worthless once the process that made it has ended.
 */
public record SelfSigned(String certificate, String key) {
    /** For peers whose clocks are behind. */
    private static final Duration HEAD_START = Duration.ofDays(1);

    /** Longer than any process lives, so nothing is ever renewed. */
    private static final Duration LIFE = Duration.ofDays(3650);

    /** Makes a new P-256 key for a host name or an IP address. */
    public static SelfSigned generate(String name) {
        Instant now = Instant.now();
        HeldCertificate held = new HeldCertificate.Builder()
                .addSubjectAlternativeName(name)
                .validityInterval(
                        now.minus(HEAD_START).toEpochMilli(), now.plus(LIFE).toEpochMilli())
                .build();
        return new SelfSigned(held.certificatePem(), held.privateKeyPkcs8Pem());
    }

    /** Leaves out the key. */
    @Override
    public String toString() {
        return certificate;
    }
}
