package dev.pintail.controlplane.access;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.Role;
import java.util.Optional;

/** Who made a request. Only {@link Credentials} makes one. */
public final class Caller {
    private final Credential credential;
    private final Tenant tenant;
    private final Proof proof;

    /** How the request showed its credential. */
    enum Proof {
        BEARER,
        SIGN_IN,
        TICKET
    }

    Caller(Credential credential, Tenant tenant, Proof proof) {
        this.credential = credential;
        this.tenant = tenant;
        this.proof = proof;
    }

    public Identity identity() {
        return credential.identity();
    }

    /** The tenant in which its jobs run, and whose artifacts and sessions it uses. */
    public Tenant tenant() {
        return tenant;
    }

    public boolean isAdmin() {
        return identity().role() == Role.ADMIN;
    }

    public boolean isProgram() {
        return credential.kind() == Credential.Kind.PROGRAM;
    }

    /** The job of the detached program that it is, if it is one. */
    public Optional<String> program() {
        return isProgram() ? Optional.of(credential.source()) : Optional.empty();
    }

    public boolean isSignedIn() {
        return proof == Proof.SIGN_IN;
    }

    public boolean belongsTo(String tenantName) {
        return tenant.name().equals(tenantName);
    }

    /** Whether it may know of a tenant and its jobs. */
    public boolean maySee(String tenantName) {
        return isAdmin() || belongsTo(tenantName);
    }

    Credential credential() {
        return credential;
    }
}
