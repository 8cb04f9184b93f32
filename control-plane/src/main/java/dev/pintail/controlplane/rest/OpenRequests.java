package dev.pintail.controlplane.rest;

import dev.pintail.controlplane.access.Caller;
import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.Denied;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.error.PintailException;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The requests that are being answered, each of which is broken off if its caller's credential ends. */
final class OpenRequests {
    /** For what this service is not told of: an expiry, a program's end, or a revocation through another service. */
    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    private final Map<Thread, Exchange> open = new ConcurrentHashMap<>();
    private final Credentials credentials;

    OpenRequests(Vertx vertx, Credentials credentials) {
        this.credentials = credentials;
        vertx.setPeriodic(CHECK_INTERVAL.toMillis(), _ -> {
            if (!open.isEmpty()) {
                Thread.startVirtualThread(this::cutOffEnded);
            }
        });
    }

    /** Answers a request on the calling thread. */
    void answer(Exchange exchange, Routes.Action action) throws IOException, InterruptedException {
        open.put(Thread.currentThread(), exchange);
        try {
            if (exchange.hasDocument()) {
                // The client may have taken any time to send it.
                credentials.confirm(exchange.caller());
            }
            action.answer(exchange);
        } finally {
            open.remove(Thread.currentThread());
        }
    }

    /** Spares the calling thread's own request, so that an admin who revokes its own key is told that it has. */
    void cutOffEnded() {
        Map<Identity, Boolean> ended = new HashMap<>();
        open.forEach((thread, exchange) -> {
            Caller caller = exchange.caller();
            if (!thread.equals(Thread.currentThread())
                    && ended.computeIfAbsent(caller.identity(), _ -> hasEnded(caller))) {
                open.remove(thread);
                exchange.breakOff();
            }
        });
    }

    private boolean hasEnded(Caller caller) {
        try {
            credentials.confirm(caller);
            return false;
        } catch (Denied e) {
            return true;
        } catch (PintailException e) {
            // While the database is away, no key can be revoked either.
            return false;
        }
    }
}
