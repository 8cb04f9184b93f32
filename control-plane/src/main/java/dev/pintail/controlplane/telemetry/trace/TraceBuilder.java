package dev.pintail.controlplane.telemetry.trace;

import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.trace.Span;
import dev.pintail.protocol.trace.Trace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a job's trace together from its record. The same record always gives the same spans. */
final class TraceBuilder {
    private final JobStatus job;
    private final JobSteps steps;
    private final Step own;
    private final Map<Integer, Step> stages = new HashMap<>();
    private long unread;

    TraceBuilder(JobDetail detail) {
        job = detail.status();
        steps = new JobSteps(job);
        own = steps.job();
        for (int index = 0; index < detail.phases().size(); index++) {
            own.add(steps.phase(index, detail.phases().get(index)));
        }
        detail.executors().forEach(executor -> own.add(steps.start(executor)));
        for (StageDetail stage : detail.stages()) {
            Step step = steps.stage(stage);
            stages.put(stage.status().id(), step);
            own.add(step);
        }
    }

    /** Adds attempts, and what they waited on. One of a stage that is newer than the record is counted as left out. */
    TraceBuilder attempts(List<AttemptStatus> attempts) {
        for (AttemptStatus attempt : attempts) {
            Step task = steps.task(attempt);
            Step stage = stages.get(attempt.id().stage());
            if (stage == null) {
                unread += task.size();
            } else {
                stage.add(task);
            }
        }
        return this;
    }

    /** Adds the jobs that a program submitted, without what is below them. */
    TraceBuilder children(List<JobStatus> jobs) {
        for (JobStatus child : jobs) {
            JobSteps childSteps = new JobSteps(child);
            own.add(childSteps.calling(childSteps.job()));
        }
        return this;
    }

    /** Counts spans that the record has, but that were not worth reading. */
    TraceBuilder leavingOut(long spans) {
        unread += spans;
        return this;
    }

    Trace build(Instant now) {
        Step root = steps.calling(own);
        int heads = (int) (root.size() - own.size()) + 1;
        Set<Step> kept = new Pruning(now).keep(own, Trace.MOST_SPANS - heads);
        long omitted = unread + own.size() - 1 - kept.size();
        kept.add(own.with("pintail.omitted_spans", omitted));
        List<Span> spans = new ArrayList<>();
        flatten(root, steps.outerSpan(), kept, spans);
        return new Trace(job.trace().id(), List.copyOf(spans), omitted);
    }

    private static void flatten(Step step, @Nullable String parent, Set<Step> kept, List<Span> spans) {
        Span span = step.toSpan(parent);
        spans.add(span);
        step.children().stream()
                .filter(kept::contains)
                .sorted(Comparator.comparing(Step::start))
                .forEach(child -> flatten(child, span.id(), kept, spans));
    }
}
