package dev.pintail.controlplane.job;

import dev.pintail.controlplane.home.Owners;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.UUID;
import java.util.regex.Pattern;

/** Clients' sessions. A session is only a lease, under which jobs keep rows. One id in two tenants is two sessions. */
public final class Sessions {
    /** How long a session lasts after its last renewal. */
    public static final Duration LEASE = Duration.ofMinutes(5);

    private static final Pattern ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Archive archive;
    private final Owners owners;
    private final InstantSource clock;

    Sessions(Archive archive, Owners owners, InstantSource clock) {
        this.archive = archive;
        this.owners = owners;
        this.clock = clock;
    }

    /** Reads a session's id as a client wrote it. */
    public static UUID id(String text) {
        if (!ID.matcher(text).matches()) {
            throw new PintailException(ErrorCode.INVALID_REQUEST, "A session's id must be a UUID");
        }
        return UUID.fromString(text);
    }

    /** Opens a session, or extends its lease. */
    public void renew(String tenant, UUID id) {
        Instant now = clock.instant();
        archive.sessions().renew(tenant, id, owners.self(), now, now.plus(LEASE));
    }

    /** Ends a session, if it is open, and deletes its kept rows. */
    public void end(String tenant, UUID id) {
        archive.sessions().end(tenant, id);
        archive.sweeper().deleteExpiredResults(job -> job.tenant().equals(tenant));
    }

    /** Ends the sessions that were last renewed through this service, and deletes their kept rows. */
    public void leave() {
        ownerEnded(owners.self());
        archive.sweeper().deleteExpiredResults(_ -> true);
    }

    /** Most of a home's services are embedded, and a program that ends with its session open would leave its kept rows. */
    void ownerEnded(String owner) {
        archive.sessions().endAllOf(owner);
    }
}
