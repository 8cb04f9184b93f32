package dev.pintail.controlplane.telemetry;

import dev.pintail.controlplane.job.JobWatcher;
import dev.pintail.controlplane.job.LogScope;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import java.time.Duration;
import java.util.Objects;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Writes jobs' events to the service's log. Names, statements and the messages of users' errors stay out of it, since
 * they can hold anything.
 */
final class EventLog implements JobWatcher {
    private static final Logger LOG = Logger.getLogger(EventLog.class);

    @Override
    public void accepted(JobStatus job) {
        try (LogScope _ = LogScope.of(job)) {
            LOG.info("Accepted");
        }
    }

    @Override
    public void attemptEnded(JobStatus job, AttemptStatus attempt) {
        Failure failure = attempt.failure();
        Logger.Level level =
                failure == null || failure.code() == ErrorCode.CANCELLED ? Logger.Level.DEBUG : Logger.Level.INFO;
        if (LOG.isEnabled(level)) {
            try (LogScope _ = LogScope.of(job, attempt.id())) {
                LOG.logf(level, "Ended on %s: %s", attempt.executor(), describe(failure));
            }
        }
    }

    @Override
    public void ended(JobDetail job) {
        JobStatus status = job.status();
        Failure failure = status.failure();
        boolean ours = failure != null && failure.code().fault() == Fault.SYSTEM;
        try (LogScope _ = LogScope.of(status)) {
            LOG.logf(
                    ours ? Logger.Level.WARN : Logger.Level.INFO,
                    "Ended after %d ms: %s",
                    Duration.between(status.submitted(), Objects.requireNonNull(status.ended()))
                            .toMillis(),
                    describe(failure));
        }
    }

    void decided(ScalingDecision decision) {
        LOG.infof("executor=%s %s: %s", decision.executor(), decision.action(), oneLine(decision.reason()));
    }

    private static String describe(@Nullable Failure failure) {
        if (failure == null) {
            return "SUCCEEDED";
        }
        return failure.code().fault() == Fault.USER
                ? failure.code().name()
                : failure.code() + ": " + oneLine(failure.message());
    }

    /** So that no text can pass for a line of the log. */
    private static String oneLine(String text) {
        return text.lines().findFirst().orElse("").replaceAll("\\p{Cc}", " ");
    }
}
