package dev.pintail.protocol.access;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Who a caller is, as the service has verified it.
 *
 * @param name {@code token}, {@code key:ID (NAME)}, {@code oidc:USER} or {@code program:JOB}
 * @param expires when its credential runs out, if it does
 */
public record Identity(
        String name, String tenant, Role role, @Nullable Instant expires) {}
