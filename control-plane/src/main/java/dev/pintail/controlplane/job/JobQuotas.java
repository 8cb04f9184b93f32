package dev.pintail.controlplane.job;

import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import java.util.Collection;
import java.util.List;

/** How many jobs may be unfinished: in the whole service, and of each tenant, so that none can leave the others no room. */
public final class JobQuotas {
    private static final int MOST_UNFINISHED = 1000;

    private final Tenants tenants;

    JobQuotas(Tenants tenants) {
        this.tenants = tenants;
    }

    /** What a tenant was declared to have, or else an even share of the service's limit. */
    public int of(Tenant tenant) {
        return tenant.quota()
                .jobs()
                .orElse(Math.max(1, MOST_UNFINISHED / tenants.all().size()));
    }

    /** Throws unless there is room for a job beside those that the service holds. */
    void requireRoom(LiveJob job, Collection<LiveJob> held) {
        if (held.size() >= MOST_UNFINISHED) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The service has " + MOST_UNFINISHED + " unfinished jobs, which is its limit. Try again later");
        }
        Tenant tenant = job.tenant();
        List<JobStatus> own = held.stream()
                .map(LiveJob::status)
                .filter(other ->
                        other.tenant().equals(tenant.name()) && !other.state().ended())
                .toList();
        if (own.size() >= of(tenant) && !isOnlyJobOfItsProgram(job.status(), own)) {
            throw new PintailException(
                    ErrorCode.QUOTA_EXCEEDED,
                    "The tenant " + tenant.name() + " has reached its quota of unfinished jobs, which is " + of(tenant)
                            + ". Wait for one to end, or cancel one");
        }
    }

    /** Programs count as jobs, so otherwise they could use up the quota and then never get on. */
    private static boolean isOnlyJobOfItsProgram(JobStatus job, List<JobStatus> unfinished) {
        String program = job.parent();
        return program != null && unfinished.stream().map(JobStatus::parent).noneMatch(program::equals);
    }
}
