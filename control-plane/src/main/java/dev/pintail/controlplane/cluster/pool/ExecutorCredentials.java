package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tls.SelfSigned;
import dev.pintail.protocol.task.ExecutorEnvironment;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * What this service's executors prove themselves with. All of it is made anew in each process. Thread-safe.
 *
 * <p>A tenant's executors share a secret, which they show one another. To register, one also needs its own ticket, which
 * works once. Neither half is any use alone, so the ticket can go in a pod's spec, where users' code cannot read
 * another's, and no Secret need be made while a job waits.
 */
public final class ExecutorCredentials {
    private static final char SEPARATOR = '.';

    private final Supplier<Optional<SelfSigned>> keys;
    private final Map<String, Shared> byTenant = new ConcurrentHashMap<>();
    private final Map<String, Token> byExecutor = new ConcurrentHashMap<>();

    private ExecutorCredentials(Supplier<Optional<SelfSigned>> keys) {
        this.keys = keys;
    }

    public static ExecutorCredentials plain() {
        return new ExecutorCredentials(Optional::empty);
    }

    /** Gives each tenant a TLS key as well. */
    public static ExecutorCredentials encrypted() {
        return new ExecutorCredentials(() -> Optional.of(SelfSigned.generate(ExecutorEnvironment.PEER_NAME)));
    }

    /** The variables that every executor of the tenant gets, and that nobody else may see. */
    public Map<String, String> secrets(Tenant tenant) {
        Shared shared = shared(tenant);
        Map<String, String> secrets = new TreeMap<>();
        secrets.put(ExecutorEnvironment.SECRET, shared.secret().secret());
        shared.key().ifPresent(key -> {
            secrets.put(ExecutorEnvironment.KEY, key.key());
            secrets.put(ExecutorEnvironment.CERTIFICATE, key.certificate());
        });
        return secrets;
    }

    /** Makes an executor's ticket. */
    public String issue(String executor, Tenant tenant) {
        String ticket = executor + SEPARATOR + Token.generate().secret();
        byExecutor.put(
                executor, new Token(ticket + SEPARATOR + shared(tenant).secret().secret()));
        return ticket;
    }

    /** Names the executor whose token this is, and spends its ticket. A wrong token spends nothing. */
    public Optional<String> redeem(String offered) {
        String executor = offered.substring(0, Math.max(0, offered.indexOf(SEPARATOR)));
        Token expected = byExecutor.get(executor);
        return expected != null && expected.matches(offered) && byExecutor.remove(executor, expected)
                ? Optional.of(executor)
                : Optional.empty();
    }

    /** Does nothing if the ticket has been spent. */
    public void revoke(String executor) {
        byExecutor.remove(executor);
    }

    private Shared shared(Tenant tenant) {
        return byTenant.computeIfAbsent(tenant.name(), _ -> new Shared(Token.generate(), keys.get()));
    }

    private record Shared(Token secret, Optional<SelfSigned> key) {}
}
