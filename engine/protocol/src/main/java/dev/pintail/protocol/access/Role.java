package dev.pintail.protocol.access;

/** What a caller may do. */
public enum Role {
    /** Runs jobs, and sees only what belongs to its own tenant. */
    USER,

    /** Operates the service, across all tenants. Its own jobs are those of its tenant, like a user's. */
    ADMIN
}
