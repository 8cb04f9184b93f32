package dev.pintail.shuffle;

import java.net.InetAddress;

/**
 * Where an executor serves its shuffles, and to whom.
 *
 * @param host an address of this machine, by which other executors reach it
 * @param secret what callers must know
 */
public record Endpoint(InetAddress host, String secret) {
    /** Leaves out the secret. */
    @Override
    public String toString() {
        return host.getHostAddress();
    }
}
