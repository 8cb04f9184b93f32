package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Audit;

/** The route that reads the audit log. */
record AuditRoutes(Audit audit) {
    void list(Exchange exchange) {
        Parameters parameters = new Parameters(exchange);
        exchange.sendJson(audit.newest(
                parameters.pageSize(),
                parameters.largeNumber("before", 1, Long.MAX_VALUE).orElse(Long.MAX_VALUE)));
    }
}
