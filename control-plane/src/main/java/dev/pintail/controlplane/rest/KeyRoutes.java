package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Keys;
import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.KeyRequest;

/** What each route under {@code /v1/keys} does. */
record KeyRoutes(Keys keys, OpenRequests requests) {
    void create(Exchange exchange) {
        SignInRoutes.refuseSignIn(exchange, "a key");
        exchange.sendJson(keys.create(exchange.caller(), RequestReader.read(exchange.jsonBody(), KeyRequest.class)));
    }

    void list(Exchange exchange) {
        exchange.sendJson(keys.list());
    }

    void revoke(Exchange exchange) {
        ApiKey revoked = keys.revoke(exchange.caller(), exchange.pathParameter("id"));
        requests.cutOffEnded();
        exchange.sendJson(revoked);
    }
}
