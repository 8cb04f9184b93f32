package dev.pintail.protocol.secret;

import java.time.Instant;

/**
 * All that is ever shown of a secret.
 *
 * @param updated when its value was last set
 */
public record SecretStatus(SecretName name, Instant updated) {}
