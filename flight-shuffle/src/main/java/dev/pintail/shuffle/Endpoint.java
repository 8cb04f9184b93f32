package dev.pintail.shuffle;

import dev.pintail.shuffle.flight.SharedKey;
import java.net.InetAddress;
import java.util.Optional;

/**
 * Where an executor serves its shuffles, and to whom.
 *
 * @param host an address of this machine, by which other executors reach it
 * @param secret what callers must know
 * @param key present if shuffles are served and fetched over TLS
 */
public record Endpoint(InetAddress host, String secret, Optional<SharedKey> key) {
    /** Leaves out the secret. */
    @Override
    public String toString() {
        return host.getHostAddress();
    }
}
