package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.secret.Secrets;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretValues;
import java.io.IOException;
import java.io.InputStream;

/** What each route for secrets does. */
record SecretRoutes(Secrets secrets, Tenants tenants) {
    void set(Exchange exchange) throws IOException {
        try (InputStream body = exchange.rawBody()) {
            // One byte more shows that there are too many.
            byte[] value = body.readNBytes(Math.toIntExact(Secrets.LARGEST.bytes() + 1));
            secrets.set(exchange.caller(), tenant(exchange), name(exchange), value);
        }
        exchange.sendEmpty(204);
    }

    void list(Exchange exchange) {
        exchange.sendJson(secrets.list(tenant(exchange)));
    }

    void delete(Exchange exchange) {
        secrets.delete(exchange.caller(), tenant(exchange), name(exchange));
        exchange.sendEmpty(204);
    }

    /** A program has no executor's stream, so its own token fetches the values that it was started with. */
    void ofProgram(Exchange exchange) {
        exchange.sendJson(exchange.caller().program().map(secrets::lentTo).orElse(SecretValues.NONE));
    }

    private Tenant tenant(Exchange exchange) {
        String name = exchange.parameter("tenant").orElse(exchange.tenant().name());
        return tenants.find(name)
                .filter(_ -> exchange.caller().maySee(name))
                .orElseThrow(() -> new PintailException(ErrorCode.NOT_FOUND, "There is no tenant '" + name + "'"));
    }

    private static SecretName name(Exchange exchange) {
        return new SecretName(exchange.pathParameter("name"));
    }
}
