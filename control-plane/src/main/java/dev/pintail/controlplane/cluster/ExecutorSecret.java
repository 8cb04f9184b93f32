package dev.pintail.controlplane.cluster;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The bearer token of this service's executors. It is made anew at each start and is never stored. */
final class ExecutorSecret {
    private static final int BYTES = 32;

    private final String text;

    ExecutorSecret() {
        byte[] random = new byte[BYTES];
        new SecureRandom().nextBytes(random);
        this.text = HexFormat.of().formatHex(random);
    }

    String text() {
        return text;
    }

    /** Checks an {@code Authorization} header, in a time that does not depend on how much of it is right. */
    boolean isPresentedBy(@Nullable String authorization) {
        return authorization != null
                && MessageDigest.isEqual(
                        ("Bearer " + text).getBytes(StandardCharsets.UTF_8),
                        authorization.getBytes(StandardCharsets.UTF_8));
    }
}
