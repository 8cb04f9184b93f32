package dev.pintail.controlplane.insight;

import dev.pintail.controlplane.store.Snapshot;
import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.Stage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds a running job's record from what happens to it. Its memory does not grow with the attempts. Not thread-safe. */
public final class Recorder {
    /** Of phases, and of executors. A job that outlives this many has later ones left out. */
    private static final int MOST_LISTED = 1000;

    private final JobText text;
    private final List<Phase> phases = new ArrayList<>();
    private final Map<Integer, StageTally> stages = new HashMap<>();
    private final List<ExecutorStatus> executors = new ArrayList<>();
    private final Attempts attempts = new Attempts();
    private Cost cost = Cost.NONE;

    public Recorder(JobRequest request) {
        this.text = new JobText(request.statement().orElse(null));
    }

    /** Goes on from a saved record, whose phases all end now. */
    public static Recorder resuming(JobRequest request, JobDetail saved, Instant now) {
        Recorder recorder = new Recorder(request);
        saved.phases().forEach(phase -> recorder.phases.add(phase.endedBy(now)));
        saved.stages().forEach(stage -> recorder.stages.put(stage.status().id(), StageTally.resuming(stage)));
        recorder.executors.addAll(saved.executors());
        recorder.cost = saved.status().cost();
        return recorder;
    }

    /** Begins a phase, in place of any of its kind that is under way. */
    public void begin(Phase.Kind kind, Instant now, @Nullable String reason) {
        end(kind, now);
        if (kind != Phase.Kind.WAITING || phases.size() < MOST_LISTED) {
            phases.add(new Phase(kind, now, null, reason));
        }
    }

    public void end(Phase.Kind kind, Instant now) {
        phases.replaceAll(phase -> phase.kind() == kind ? phase.endedBy(now) : phase);
    }

    public void stagePlanned(Stage stage, Instant now) {
        Outline outline = stage.outline();
        stage(stage.id(), now)
                .describe(
                        outline, text.linesAt(outline.origins()), stage.demand().memory());
    }

    public void stageChanged(StageStatus stage, Instant now) {
        var _ = stage(stage.id(), now);
    }

    /** Says whether this is the news that the attempt has ended. */
    public boolean attemptChanged(AttemptStatus attempt) {
        StageTally stage = stage(attempt.id().stage(), attempt.started());
        Attempts.Step step = attempts.take(attempt);
        switch (step) {
            case STARTED -> stage.started(attempt);
            case ENDED -> cost = cost.plus(stage.ended(attempt));
            case LOST -> stage.discarded(attempt);
        }
        return step == Attempts.Step.ENDED;
    }

    public void executorStarted(ExecutorStatus executor) {
        if (executors.size() < MOST_LISTED) {
            executors.add(executor);
        }
    }

    public Cost cost() {
        return cost;
    }

    /** The record as it stands, without findings. Every stage of the status must have been reported here. */
    public JobDetail detail(JobStatus status) {
        Map<Integer, StageStatus> byId =
                status.stages().stream().collect(Collectors.toMap(StageStatus::id, stage -> stage));
        List<StageDetail> details = status.stages().stream()
                .map(stage -> Objects.requireNonNull(stages.get(stage.id())).detail(stage, edges(stage, byId)))
                .toList();
        return new JobDetail(status, text.shown(), List.copyOf(phases), details, List.copyOf(executors), List.of());
    }

    /** What the store lacks. It is in each later snapshot too, until it has been {@link #saved}. */
    public Snapshot snapshot(JobStatus status) {
        return new Snapshot(detail(status), attempts.unsaved());
    }

    public void saved(Snapshot snapshot) {
        snapshot.attempts().forEach(attempts::saved);
    }

    private StageTally stage(int id, Instant now) {
        return stages.computeIfAbsent(id, _ -> new StageTally(now));
    }

    private static List<StageDetail.Edge> edges(StageStatus stage, Map<Integer, StageStatus> byId) {
        return stage.inputs().stream()
                .distinct()
                .map(byId::get)
                .filter(Objects::nonNull)
                .map(input -> new StageDetail.Edge(
                        input.id(), input.rows(), input.metrics().shuffleBytes()))
                .toList();
    }
}
