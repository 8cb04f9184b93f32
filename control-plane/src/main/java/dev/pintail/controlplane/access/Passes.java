package dev.pintail.controlplane.access;

import com.google.common.hash.Hashing;
import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.PassStore;
import dev.pintail.protocol.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/**
 * Sign-ins and tickets: secrets that stand for a credential for a while. They are in the database, so they outlast the
 * service. Each is stored under a hash that is keyed with the service's token, so replacing that ends them all.
 */
final class Passes {
    private final PassStore store;
    private final Token serviceToken;
    private final InstantSource clock;

    Passes(Database database, Token serviceToken, InstantSource clock) {
        this.store = new PassStore(database);
        this.serviceToken = serviceToken;
        this.clock = clock;
    }

    SignIn signIn(Credential credential) {
        SignIn signIn = new SignIn(Token.generate().secret(), Token.generate().secret());
        add(hash(signIn), credential.expiringBy(clock.instant().plus(SignIn.LIFE)), SignIn.LIFE);
        return signIn;
    }

    Optional<Credential> find(SignIn offered) {
        return store.find(hash(offered), clock.instant(), Credential.class);
    }

    void signOut(SignIn signIn) {
        var _ = store.delete(hash(signIn));
    }

    String issueTicket(Credential credential, String method, String path) {
        String ticket = Token.generate().secret();
        add(hash(ticket, method, path), credential, Credentials.TICKET_LIFE);
        return ticket;
    }

    Optional<Credential> spendTicket(String offered, String method, String path) {
        String hash = hash(offered, method, path);
        return store.find(hash, clock.instant(), Credential.class).filter(_ -> store.delete(hash));
    }

    private void add(String hash, Credential credential, Duration life) {
        Instant now = clock.instant();
        store.add(hash, credential.identity().name(), credential, now, credential.expiryBy(now.plus(life)));
    }

    private String hash(SignIn signIn) {
        return hash(signIn.cookie(), signIn.key());
    }

    private String hash(String... parts) {
        return Hashing.hmacSha256(serviceToken.secret().getBytes(StandardCharsets.UTF_8))
                .hashString(Json.write(parts), StandardCharsets.UTF_8)
                .toString();
    }
}
