package dev.pintail.sdk;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.ServiceClient;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps the service's side of a session, and so its kept rows, alive. One that is never held costs nothing. */
final class Lease implements AutoCloseable {
    private static final Duration RENEWAL = Duration.ofMinutes(1);
    private static final Duration RENEWAL_PATIENCE = Duration.ofSeconds(10);

    private final ServiceClient client;
    private final UUID id = UUID.randomUUID();
    private @Nullable ScheduledExecutorService renewer;

    Lease(ServiceClient client) {
        this.client = client;
    }

    /** Opens the session if it is not open, and returns its id. */
    @SuppressWarnings("FutureReturnValueIgnored") // The renewals have no result, and end with their executor.
    synchronized String hold() {
        client.renewSession(id);
        if (renewer == null) {
            renewer = Executors.newSingleThreadScheduledExecutor(Daemons.named("pintail-lease"));
            renewer.scheduleWithFixedDelay(this::renew, RENEWAL.toSeconds(), RENEWAL.toSeconds(), TimeUnit.SECONDS);
        }
        return id.toString();
    }

    @Override
    public synchronized void close() {
        if (renewer != null) {
            renewer.shutdownNow();
            renewer = null;
            end();
        }
    }

    private void end() {
        try {
            client.endSession(id);
        } catch (PintailException e) {
            // The lease lapses by itself, so a service that is away must not fail a program whose work is done.
            if (e.failure().code() != ErrorCode.SERVICE_UNAVAILABLE) {
                throw e;
            }
        }
    }

    private synchronized void renew() {
        try {
            if (renewer != null) {
                // Closing waits for this.
                client.givingUpAfter(RENEWAL_PATIENCE).renewSession(id);
            }
        } catch (PintailException ignored) {
            // The lease outlasts several renewals, so the next one may do.
        }
    }
}
