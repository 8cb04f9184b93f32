package dev.pintail.controlplane.access;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.Role;
import java.time.Instant;

/**
 * What an identity rests on, and ends with. Sign-ins and tickets carry the one that they were made with.
 *
 * @param source the key's id, the issuer's URL or the program's job; empty for the service's token
 */
record Credential(Kind kind, String source, Identity identity) {
    static final Credential SERVICE_TOKEN =
            new Credential(Kind.TOKEN, "", new Identity("token", Tenant.DEFAULT.name(), Role.ADMIN, null));

    enum Kind {
        TOKEN,
        KEY,
        OIDC,
        PROGRAM
    }

    /** The earlier of a time and its own expiry. */
    Instant expiryBy(Instant latest) {
        Instant own = identity.expires();
        return own != null && own.isBefore(latest) ? own : latest;
    }

    Credential expiringBy(Instant latest) {
        return new Credential(
                kind, source, new Identity(identity.name(), identity.tenant(), identity.role(), expiryBy(latest)));
    }
}
