package dev.pintail.controlplane.secret;

import com.google.common.base.Suppliers;
import com.google.common.base.Utf8;
import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.SecretStore;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretStatus;
import dev.pintail.protocol.secret.SecretValues;
import dev.pintail.protocol.type.DataSize;
import java.nio.charset.StandardCharsets;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Each tenant's secrets. A value leaves here only on {@link #lend loan} to a running job that names it. */
public final class Secrets {
    public static final DataSize LARGEST = new DataSize(32 << 10);
    private static final int MOST_PER_TENANT = 500;

    /** A job's values go with each of its tasks. */
    private static final int MOST_PER_JOB = 16;

    private final SecretStore store;
    private final Supplier<Seal> seal;
    private final Audit audit;
    private final InstantSource clock;
    private final Map<String, SecretValues> lent = new ConcurrentHashMap<>();

    public Secrets(Database database, SecretsKey key, Audit audit, InstantSource clock) {
        this.store = new SecretStore(database);
        this.seal = Suppliers.memoize(() -> new Seal(key.text()));
        this.audit = audit;
        this.clock = clock;
    }

    /** Creates or replaces a secret, whose value is UTF-8 text. Running jobs keep the value that they have. */
    public synchronized void set(Caller actor, Tenant tenant, SecretName name, byte[] value) {
        String sealed = seal.get().close(text(value), label(tenant, name));
        Set<SecretName> present = names(tenant);
        if (present.size() >= MOST_PER_TENANT && !present.contains(name)) {
            throw new PintailException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A tenant may have at most " + MOST_PER_TENANT + " secrets. Delete one first");
        }
        audit.record(actor, "set secret", name + " of " + tenant.name());
        store.put(tenant.name(), name, sealed, clock.instant());
    }

    /** In the order of their names. */
    public List<SecretStatus> list(Tenant tenant) {
        return store.list(tenant.name());
    }

    /** Throws if there is no such secret. */
    public void delete(Caller actor, Tenant tenant, SecretName name) {
        if (!names(tenant).contains(name)) {
            throw new PintailException(ErrorCode.NOT_FOUND, "There is no secret '" + name + "'");
        }
        audit.record(actor, "delete secret", name + " of " + tenant.name());
        store.delete(tenant.name(), name);
    }

    /** Throws as {@link #lend} would. */
    public void check(Tenant tenant, Set<SecretName> names) {
        var _ = values(tenant, names);
    }

    /** Holds these values in memory for a job, beside those that it has, until any of its loans is closed. Throws if one cannot be had. */
    public Loan lend(String job, Tenant tenant, Set<SecretName> names) {
        Map<String, String> held = new HashMap<>(lentTo(job).byName());
        values(tenant, names).byName().forEach(held::putIfAbsent);
        lent.put(job, new SecretValues(Map.copyOf(held)));
        return () -> lent.remove(job);
    }

    /** What a job has on loan, which is nothing unless it is running here. This never waits. */
    public SecretValues lentTo(String job) {
        return lent.getOrDefault(job, SecretValues.NONE);
    }

    private Set<SecretName> names(Tenant tenant) {
        return list(tenant).stream().map(SecretStatus::name).collect(Collectors.toSet());
    }

    private SecretValues values(Tenant tenant, Set<SecretName> names) {
        if (names.size() > MOST_PER_JOB) {
            throw new PintailException(ErrorCode.LIMIT_EXCEEDED, "A job may name at most " + MOST_PER_JOB + " secrets");
        }
        return new SecretValues(
                names.stream().collect(Collectors.toUnmodifiableMap(SecretName::text, name -> value(tenant, name))));
    }

    /** For the service's own use on a tenant's behalf. Throws if it cannot be had. */
    public String value(Tenant tenant, SecretName name) {
        String sealed = store.find(tenant.name(), name).orElseThrow(name::missing);
        return seal.get()
                .open(sealed, label(tenant, name))
                .orElseThrow(
                        () -> new PintailException(
                                ErrorCode.ACCESS_DENIED,
                                "The secret '" + name
                                        + "' cannot be decrypted with this service's key. Restore the key that it was set with, or set it again"));
    }

    private static String text(byte[] value) {
        if (value.length > LARGEST.bytes()) {
            throw new PintailException(ErrorCode.LIMIT_EXCEEDED, "A secret's value may be at most " + LARGEST);
        }
        String text = new String(value, StandardCharsets.UTF_8);
        if (text.isBlank() || !Utf8.isWellFormed(value)) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "A secret's value must be UTF-8 text, and not blank. Put bytes in Base64");
        }
        return text;
    }

    private static String label(Tenant tenant, SecretName name) {
        return tenant.name() + "/" + name;
    }

    /** A job's hold on its values. */
    public interface Loan extends AutoCloseable {
        @Override
        void close();
    }
}
