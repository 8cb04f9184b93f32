package dev.pintail.controlplane.insight;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a stage's attempts add up to. */
final class StageTally {
    /** A shorter gap is only the handing out of the next task. */
    private static final Duration LEAST_PAUSE = Duration.ofSeconds(1);

    private static final int MOST_PAUSES = 100;

    private final Instant planned;
    private final Median<Duration> times = new Median<>();
    private final Median<DataSize> inputs = new Median<>();
    private final List<StageDetail.Pause> pauses = new ArrayList<>();
    private List<DataSize> taskInputs = List.of();
    private List<TableInput> tables = List.of();
    private StageDetail.@Nullable Skew savedSkew;
    private List<StageDetail.SourceLine> sources = List.of();
    private DataSize memoryAsked = DataSize.ZERO;
    private DataSize memoryGranted = DataSize.ZERO;
    private @Nullable Instant started;
    private @Nullable Instant lastEnded;
    private Duration longestTime = Duration.ZERO;
    private int longestTask;
    private int running;
    private int retries;
    private int outOfMemory;
    private Duration wasted = Duration.ZERO;
    private Cost cost = Cost.NONE;

    StageTally(Instant planned) {
        this.planned = planned;
    }

    /** The saved skew stands until another task succeeds. */
    static StageTally resuming(StageDetail saved) {
        StageTally tally = new StageTally(saved.planned());
        for (StageDetail.Pause pause : saved.pauses()) {
            if (pause.to() == null) {
                tally.lastEnded = pause.from();
            } else {
                tally.pauses.add(pause);
            }
        }
        if (saved.ended() != null) {
            tally.lastEnded = saved.ended();
        }
        tally.tables = saved.tables();
        tally.sources = saved.sources();
        tally.memoryAsked = saved.memoryAsked();
        tally.memoryGranted = saved.memoryGranted();
        tally.started = saved.started();
        tally.savedSkew = saved.skew();
        tally.retries = saved.retries();
        tally.outOfMemory = saved.outOfMemory();
        tally.wasted = saved.wasted();
        tally.cost = saved.cost();
        return tally;
    }

    void describe(Outline outline, List<StageDetail.SourceLine> sources, DataSize memoryAsked) {
        this.taskInputs = outline.taskInputs();
        this.tables = outline.tables();
        this.sources = sources;
        this.memoryAsked = memoryAsked;
    }

    void started(AttemptStatus attempt) {
        if (running == 0
                && lastEnded != null
                && pauses.size() < MOST_PAUSES
                && Duration.between(lastEnded, attempt.started()).compareTo(LEAST_PAUSE) >= 0) {
            pauses.add(new StageDetail.Pause(lastEnded, attempt.started()));
        }
        running++;
        started = Objects.requireNonNullElse(started, attempt.started());
        memoryGranted = memoryGranted.max(attempt.memory());
        retries += attempt.id().retry() == 0 ? 0 : 1;
    }

    /** Returns what the attempt cost. */
    Cost ended(AttemptStatus attempt) {
        running--;
        lastEnded = attempt.ended();
        Failure failure = attempt.failure();
        if (failure == null) {
            succeeded(attempt.id().task(), time(attempt));
        } else {
            outOfMemory += failure.code() == ErrorCode.OUT_OF_MEMORY ? 1 : 0;
            discarded(attempt);
        }
        Cost own = Cost.of(attempt.cores(), attempt.memory(), time(attempt));
        cost = cost.plus(own);
        return own;
    }

    void discarded(AttemptStatus attempt) {
        wasted = wasted.plus(time(attempt));
    }

    StageDetail detail(StageStatus status, List<StageDetail.Edge> edges) {
        boolean finished = status.finishedTasks() == status.tasks();
        List<StageDetail.Pause> pausesSoFar = new ArrayList<>(pauses);
        if (!finished && running == 0 && lastEnded != null) {
            pausesSoFar.add(new StageDetail.Pause(lastEnded, null));
        }
        return new StageDetail(
                status,
                planned,
                started,
                finished ? lastEnded : null,
                List.copyOf(pausesSoFar),
                sources,
                tables,
                edges,
                memoryAsked,
                memoryGranted,
                times.isEmpty()
                        ? savedSkew
                        : new StageDetail.Skew(
                                times.value(), longestTime, longestTask, inputs.value(), input(longestTask)),
                retries,
                outOfMemory,
                wasted,
                cost);
    }

    private void succeeded(int task, Duration time) {
        if (times.isEmpty() || time.compareTo(longestTime) > 0) {
            longestTime = time;
            longestTask = task;
        }
        times.add(time);
        inputs.add(input(task));
    }

    private DataSize input(int task) {
        return task < taskInputs.size() ? taskInputs.get(task) : DataSize.ZERO;
    }

    private static Duration time(AttemptStatus attempt) {
        return Duration.between(attempt.started(), Objects.requireNonNull(attempt.ended()));
    }
}
