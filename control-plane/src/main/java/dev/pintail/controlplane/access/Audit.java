package dev.pintail.controlplane.access;

import dev.pintail.controlplane.store.AuditStore;
import dev.pintail.controlplane.store.Database;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import java.time.InstantSource;
import java.util.List;
import org.jboss.logging.Logger;

/** Who did what to the service, and when. Entries are never deleted. */
public final class Audit {
    private static final Logger LOG = Logger.getLogger(Audit.class);

    private final AuditStore store;
    private final InstantSource clock;

    public Audit(Database database, InstantSource clock) {
        this.store = new AuditStore(database);
        this.clock = clock;
    }

    /**
     * Records an action in the database and the service's log, or throws. Call it once the action has passed its checks
     * and before it is done, so that none is ever done unrecorded.
     *
     * @param action a verb and a noun, such as {@code revoke key}
     * @param subject what is acted on. It must hold no secret
     */
    public void record(Caller actor, String action, String subject) {
        // As JSON, so that no name can pass for a line of the log.
        LOG.info(Json.write(store.add(clock.instant(), actor.identity().name(), action, subject)));
    }

    /** Records an action on a job, if it takes an admin because the job is another tenant's. */
    public void recordIfForeign(Caller actor, String action, JobStatus job) {
        if (!actor.belongsTo(job.tenant())) {
            record(actor, action, job.id() + " of " + job.tenant());
        }
    }

    /** At most {@code limit} of the entries whose numbers are below {@code before}, newest first. */
    public List<AuditEntry> newest(int limit, long before) {
        return store.newest(limit, before);
    }
}
