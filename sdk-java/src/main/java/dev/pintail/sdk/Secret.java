package dev.pintail.sdk;

import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretStatus;
import dev.pintail.sdk.client.SecretClient;
import dev.pintail.sdk.runtime.Masking;
import dev.pintail.sdk.steps.CurrentTask;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A handle on one of the tenant's secrets. It holds only the name, so a function may capture it: the job then names the
 * secret, and the service gives the value to its tasks. A handle in a broadcast value or a row does not count.
 */
public final class Secret implements Serializable {
    private final SecretName name;

    /** Absent from the copies that executors have. */
    private final transient @Nullable SecretClient client;

    private Secret(SecretName name, SecretClient client) {
        this.name = name;
        this.client = client;
    }

    static Secret of(SecretClient client, SecretName name) {
        if (client.list().stream().map(SecretStatus::name).noneMatch(name::equals)) {
            throw name.missing();
        }
        return new Secret(name, client);
    }

    public String name() {
        return name.text();
    }

    /**
     * The value as it was when the job started. It can be read in a function, on the thread that called that, and in a
     * detached program that was started with the secret. It is masked in what they print or throw, but not in rows.
     *
     * @throws PintailException {@code ACCESS_DENIED} in any other program
     */
    public String value() {
        if (client == null) {
            return CurrentTask.context("A secret").secret(name);
        }
        String value = Origins.atCaller(() -> client.ofThisProgram().value(name));
        Masking.MASK.add(value);
        return value;
    }

    @Override
    public String toString() {
        return "Secret[" + name + "]";
    }
}
