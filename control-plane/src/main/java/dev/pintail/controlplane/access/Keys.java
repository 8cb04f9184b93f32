package dev.pintail.controlplane.access;

import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.store.ApiKeyStore;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.controlplane.text.Excerpts;
import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** API keys. Each check reads the database, so a revocation holds at once in every service that shares it. */
public final class Keys {
    /** Lets a scanner recognise a key, and the id that follows it says which one to revoke. */
    static final String PREFIX = "pintail_";

    private static final int ID_LENGTH = 12;
    private static final Pattern ID = Pattern.compile("[0-9a-f]{" + ID_LENGTH + "}");
    private static final Pattern NAME = Pattern.compile("[^\\p{C}\\p{Zl}\\p{Zp}]{1,64}");
    private static final Duration LONGEST_LIFETIME = Duration.ofDays(36_525);

    private final ApiKeyStore store;
    private final Tenants tenants;
    private final Audit audit;
    private final InstantSource clock;

    Keys(Database database, Tenants tenants, Audit audit, InstantSource clock) {
        this.store = new ApiKeyStore(database);
        this.tenants = tenants;
        this.audit = audit;
        this.clock = clock;
    }

    public NewKey create(Caller creator, KeyRequest request) {
        validate(request);
        Instant now = clock.instant();
        ApiKey key = new ApiKey(
                Token.generate().secret().substring(0, ID_LENGTH),
                request.name(),
                request.tenant(),
                request.role(),
                creator.identity().name(),
                now,
                request.lifetime() == null ? null : now.plus(request.lifetime()),
                null);
        String secret = PREFIX + key.id() + "_" + Token.generate().secret();
        audit.record(creator, "create key", describe(key));
        store.add(key, Digest.of(secret));
        return new NewKey(key, secret);
    }

    /** Every key that there has been, oldest first. */
    public List<ApiKey> list() {
        return store.all();
    }

    /** Revoking a key again changes nothing. Throws {@code NOT_FOUND} if there is no such key. */
    public ApiKey revoke(Caller revoker, String id) {
        ApiKey key = find(id);
        if (key.revoked() == null) {
            audit.record(revoker, "revoke key", describe(key));
            store.revoke(id, clock.instant());
        }
        return find(id);
    }

    Credential check(String offered) {
        ApiKey key = store.withHash(Digest.of(offered)).orElseThrow(Keys::unknown);
        requireUnrevoked(key);
        return new Credential(
                Credential.Kind.KEY, key.id(), new Identity(nameOf(key), key.tenant(), key.role(), key.expires()));
    }

    void confirm(String id) {
        requireUnrevoked(store.withId(id).orElseThrow(Keys::unknown));
    }

    private ApiKey find(String id) {
        // The id is not repeated, since a whole key may have been given in its place.
        return Optional.of(id)
                .filter(ID.asMatchPredicate())
                .flatMap(store::withId)
                .orElseThrow(() -> new PintailException(ErrorCode.NOT_FOUND, "There is no key with that id"));
    }

    private void validate(KeyRequest request) {
        if (request.name().isBlank() || !NAME.matcher(request.name()).matches()) {
            throw invalid("A key's name must have from 1 to 64 printable characters");
        }
        if (tenants.find(request.tenant()).isEmpty()) {
            throw invalid("There is no tenant '" + Excerpts.head(request.tenant(), 64) + "'. The tenants are "
                    + tenants.all().stream().map(Tenant::name).collect(Collectors.joining(", ")));
        }
        Duration lifetime = request.lifetime();
        if (lifetime != null && (!lifetime.isPositive() || lifetime.compareTo(LONGEST_LIFETIME) > 0)) {
            throw invalid("A key's lifetime must be more than nothing, and at most 100 years");
        }
    }

    private static void requireUnrevoked(ApiKey key) {
        if (key.revoked() != null) {
            throw new Denied("The key " + key.id() + " has been revoked");
        }
    }

    private static String nameOf(ApiKey key) {
        return "key:" + key.id() + " (" + key.name() + ")";
    }

    private static String describe(ApiKey key) {
        return nameOf(key) + ", " + (key.role() == Role.ADMIN ? "an admin" : "a user") + " of " + key.tenant();
    }

    private static Denied unknown() {
        return new Denied("That is not a key of this service");
    }

    private static PintailException invalid(String message) {
        return new PintailException(ErrorCode.INVALID_REQUEST, message);
    }
}
