package dev.pintail.controlplane.access;

import dev.pintail.controlplane.access.oidc.Issuer;
import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.access.Identity;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Turns each kind of credential into its {@link Caller}, or throws {@link Denied}. A check may wait for the database or
 * the issuer. Thread-safe.
 */
public final class Credentials {
    public static final Duration TICKET_LIFE = Duration.ofMinutes(5);

    private final List<Token> tokens;
    private final Optional<Issuer> issuer;
    private final ProgramTokens programs;
    private final Tenants tenants;
    private final Keys keys;
    private final Passes passes;
    private final InstantSource clock;

    /** Takes the tokens that are admins of the default tenant, with the service's own first. */
    public Credentials(
            List<Token> tokens,
            Optional<Issuer> issuer,
            ProgramTokens programs,
            Tenants tenants,
            Database database,
            Audit audit,
            InstantSource clock) {
        this.tokens = List.copyOf(tokens);
        this.issuer = issuer;
        this.programs = programs;
        this.tenants = tenants;
        this.keys = new Keys(database, tenants, audit, clock);
        this.passes = new Passes(database, tokens.getFirst(), clock);
        this.clock = clock;
    }

    public Keys keys() {
        return keys;
    }

    /** Checks the service's token, a program's, an API key or a token of the issuer. */
    public Caller checkBearer(String offered) {
        return admit(credentialOf(offered), Caller.Proof.BEARER);
    }

    public SignIn signIn(Caller caller) {
        return passes.signIn(caller.credential());
    }

    public Caller checkSignIn(SignIn offered) {
        Credential credential = passes.find(offered).orElseThrow(() -> new Denied("The sign-in has ended"));
        confirmSource(credential);
        return admit(credential, Caller.Proof.SIGN_IN);
    }

    public void signOut(SignIn signIn) {
        passes.signOut(signIn);
    }

    /** A secret that lets its holder make this one request as the caller, once. It is for links, which have no headers. */
    public String issueTicket(Caller caller, String method, String path) {
        return passes.issueTicket(caller.credential(), method, path);
    }

    public Caller spendTicket(String offered, String method, String path) {
        Credential credential = passes.spendTicket(offered, method, path)
                .orElseThrow(() -> new Denied("The link has been used already, or has expired"));
        confirmSource(credential);
        return admit(credential, Caller.Proof.TICKET);
    }

    /** Checks that a caller's credential has not ended since it was let in. */
    public void confirm(Caller caller) {
        requireUnexpired(caller.identity());
        confirmSource(caller.credential());
    }

    private Credential credentialOf(String offered) {
        if (tokens.stream().anyMatch(token -> token.matches(offered))) {
            return Credential.SERVICE_TOKEN;
        }
        if (offered.startsWith(Keys.PREFIX)) {
            return keys.check(offered);
        }
        return programs.find(offered)
                .or(() -> issuer.map(trusted -> verify(trusted, offered)))
                .orElseThrow(() -> new Denied("That is not this service's token, nor one of its keys"));
    }

    private static Credential verify(Issuer issuer, String offered) {
        return switch (issuer.verify(offered)) {
            case Issuer.Verdict.Accepted(Identity identity) ->
                new Credential(Credential.Kind.OIDC, issuer.url(), identity);
            case Issuer.Verdict.Refused(String reason) -> throw new Denied(reason);
        };
    }

    private Caller admit(Credential credential, Caller.Proof proof) {
        Identity identity = credential.identity();
        requireUnexpired(identity);
        Tenant tenant = tenants.find(identity.tenant())
                .orElseThrow(() -> new Denied("The tenant '" + identity.tenant() + "' is no longer declared"));
        return new Caller(credential, tenant, proof);
    }

    private void requireUnexpired(Identity identity) {
        if (identity.expires() != null && !clock.instant().isBefore(identity.expires())) {
            throw new Denied("The credential of " + identity.name() + " expired at " + identity.expires());
        }
    }

    private void confirmSource(Credential credential) {
        switch (credential.kind()) {
            case TOKEN -> {}
            case KEY -> keys.confirm(credential.source());
            case PROGRAM -> programs.confirm(credential.source());
            case OIDC -> {
                if (!issuer.map(Issuer::url).equals(Optional.of(credential.source()))) {
                    throw new Denied("The issuer " + credential.source() + " is no longer trusted");
                }
            }
        }
    }
}
