package dev.pintail.controlplane.access;

import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;

/** What is kept in place of a secret that the service made. Those have 256 random bits, so a quick hash will do. */
final class Digest {
    private Digest() {}

    static String of(String secret) {
        return Hashing.sha256().hashString(secret, StandardCharsets.UTF_8).toString();
    }
}
