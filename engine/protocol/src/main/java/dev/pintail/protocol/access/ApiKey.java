package dev.pintail.protocol.access;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that the service can tell of an API key, which leaves out its secret.
 *
 * @param creator the name of the identity that created it
 */
public record ApiKey(
        String id,
        String name,
        String tenant,
        Role role,
        String creator,
        Instant created,
        @Nullable Instant expires,
        @Nullable Instant revoked) {}
