package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.job.Sessions;

/** What each route under {@code /v1/sessions} does. */
record SessionRoutes(Sessions sessions) {
    void renew(Exchange exchange) {
        sessions.renew(exchange.tenant().name(), Sessions.id(exchange.pathParameter("id")));
        exchange.sendEmpty(204);
    }

    void end(Exchange exchange) {
        sessions.end(exchange.tenant().name(), Sessions.id(exchange.pathParameter("id")));
        exchange.sendEmpty(204);
    }
}
