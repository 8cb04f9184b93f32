package dev.pintail.protocol.access;

import java.time.Instant;

/**
 * One action in the audit log.
 *
 * @param number counts the entries from 1, without gaps
 * @param actor the name of the identity that acted
 * @param action a verb and a noun, such as {@code revoke key}
 * @param subject what was acted on
 */
public record AuditEntry(long number, Instant time, String actor, String action, String subject) {}
