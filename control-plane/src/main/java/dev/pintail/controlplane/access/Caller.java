package dev.pintail.controlplane.access;

/** Who made a request. The service has one user, so all that tells callers apart is what they proved it with. */
public enum Caller {
    TOKEN_HOLDER,
    SIGNED_IN_BROWSER
}
