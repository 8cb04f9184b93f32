package dev.pintail.protocol.access;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a new API key.
 *
 * @param name says to people what the key is for. It need not be unique
 * @param lifetime absent for a key that lasts until it is revoked
 */
public record KeyRequest(
        String name, String tenant, Role role, @Nullable Duration lifetime) {}
