package dev.pintail.protocol.trace;

import org.jspecify.annotations.Nullable;

/**
 * How a job's trace began.
 *
 * @param id the trace's, which a program shares with its jobs
 * @param parent the span outside Pintail that the trace continues, if the request named one
 * @param call the SDK call that submitted the job, if one did
 */
public record TraceStart(
        String id, @Nullable Parent parent, @Nullable Call call) {
    /** Has the id that W3C Trace Context reserves for no trace at all. */
    public static final TraceStart UNRECORDED = new TraceStart("0".repeat(32), null, null);

    /** The same trace, for a job that another call submitted. */
    public TraceStart from(@Nullable Call other) {
        return new TraceStart(id, parent, other);
    }

    /**
     * What the request's W3C Trace Context headers said.
     *
     * @param state its {@code tracestate}, which is passed on to the collector
     */
    public record Parent(
            String span, boolean sampled, @Nullable String state) {}
}
