package dev.pintail.sdk.client;

import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretStatus;
import dev.pintail.protocol.secret.SecretValues;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The secrets of one tenant. It fails as {@link ServiceClient} does. */
public final class SecretClient {
    private static final String SECRETS = "/v1/secrets";

    private final Transport transport;
    private final String query;

    SecretClient(Transport transport, String query) {
        this.transport = transport;
        this.query = query;
    }

    /** A client of another tenant's secrets, which takes an admin. */
    public SecretClient ofTenant(String tenant) {
        return new SecretClient(transport, "?tenant=" + URLEncoder.encode(tenant, StandardCharsets.UTF_8));
    }

    /** Creates or replaces a secret, whose value is UTF-8 text. */
    public void set(SecretName name, byte[] value) {
        transport.put(SECRETS + "/" + name + query, value);
    }

    /** In the order of their names. */
    public List<SecretStatus> list() {
        return List.of(transport.parse(transport.get(SECRETS + query), SecretStatus[].class));
    }

    public void delete(SecretName name) {
        transport.delete(SECRETS + "/" + name + query);
    }

    /** The values that this detached program was started with. Any other caller gets none. */
    public SecretValues ofThisProgram() {
        return transport.parse(transport.get("/v1/program/secrets"), SecretValues.class);
    }
}
