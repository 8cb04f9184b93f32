package dev.pintail.controlplane.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.controlplane.store.PlacedAttempt;
import dev.pintail.controlplane.store.Snapshot;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageDetail.SourceLine;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Outline;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RecorderTest {
    private static final Failure NO_MEMORY = new Failure(ErrorCode.OUT_OF_MEMORY, "Too much");
    private static final Failure LOST = new Failure(ErrorCode.SHUFFLE_LOST, "Gone");

    private final Recorder recorder =
            new Recorder(JobRequest.ofSql("SELECT k\r\n  FROM t\r\nWHERE k > 1", Map.of(), JobSettings.DEFAULT));

    @Test
    void addsUpAttemptsHoweverTheyEnd() {
        plan(List.of(), List.of(DataSize.parse("1m"), DataSize.parse("9m"), DataSize.parse("2m")));
        run(attempt(0, 0, 1, 0), 1, null);
        run(attempt(2, 0, 1, 1), 3, null);
        run(attempt(1, 0, 1, 3), 7, NO_MEMORY);
        run(attempt(1, 1, 2, 7), 17, null);

        StageDetail stage = recorder.detail(status()).stages().getFirst();

        assertThat(stage.cost())
                .isEqualTo(new Cost(1 + 2 + 4 + 10, 1 + 2 + 4 + 20))
                .isEqualTo(recorder.cost());
        assertThat(stage.skew())
                .isEqualTo(new StageDetail.Skew(
                        Duration.ofSeconds(2), Duration.ofSeconds(10), 1, DataSize.parse("2m"), DataSize.parse("9m")));
        assertThat(stage)
                .extracting(
                        StageDetail::retries,
                        StageDetail::outOfMemory,
                        StageDetail::wasted,
                        StageDetail::memoryGranted,
                        StageDetail::ended)
                .containsExactly(1, 1, Duration.ofSeconds(4), DataSize.parse("2g"), at(17));
    }

    @Test
    void aStagePausesOnlyWhileNoneOfItsAttemptsRuns() {
        plan(List.of(), List.of());
        recorder.attemptChanged(attempt(0, 0, 1, 0));
        run(attempt(1, 0, 1, 0), 1, null);
        run(attempt(2, 0, 1, 4), 5, null);
        recorder.attemptChanged(ended(attempt(0, 0, 1, 0), 6, NO_MEMORY));

        assertThat(recorder.detail(status(2)).stages().getFirst().pauses())
                .containsExactly(new StageDetail.Pause(at(6), null));
        run(attempt(0, 1, 2, 40), 41, null);
        assertThat(recorder.detail(status()).stages().getFirst().pauses())
                .containsExactly(new StageDetail.Pause(at(6), at(40)));
    }

    @Test
    void aLostOutputIsWastedButNotPaidForTwice() {
        plan(List.of(), List.of());
        run(attempt(0, 0, 1, 0), 5, null);
        recorder.attemptChanged(ended(attempt(0, 0, 1, 0), 5, LOST));

        assertThat(recorder.cost()).isEqualTo(new Cost(5, 5));
        assertThat(recorder.detail(status()).stages().getFirst().wasted()).isEqualTo(Duration.ofSeconds(5));
    }

    @Test
    void holdsAnAttemptOnlyUntilItsLatestStateIsSaved() {
        plan(List.of(), List.of());
        recorder.attemptChanged(attempt(0, 0, 1, 0));
        recorder.attemptChanged(attempt(1, 0, 1, 0));
        Snapshot saving = recorder.snapshot(status());
        recorder.attemptChanged(ended(attempt(0, 0, 1, 0), 1, null));
        recorder.attemptChanged(attempt(2, 0, 1, 1));
        recorder.saved(saving);

        Snapshot next = recorder.snapshot(status());
        assertThat(next.attempts())
                .extracting(placed -> placed.status().id().task(), PlacedAttempt::slot)
                .containsExactly(tuple(0, 0), tuple(2, 0));
        recorder.saved(next);
        assertThat(recorder.snapshot(status()).attempts()).isEmpty();
    }

    @Test
    void quotesEachLineOnceAndInOrder() {
        plan(
                List.of(
                        new Origin("App.java", 4, 0),
                        new Origin(3, 7),
                        new Origin(2, 8),
                        new Origin(3, 1),
                        new Origin(99, 1)),
                List.of());

        assertThat(recorder.detail(status()).stages().getFirst().sources())
                .containsExactly(
                        new SourceLine(null, 2, "  FROM t"),
                        new SourceLine(null, 3, "WHERE k > 1"),
                        new SourceLine(null, 99, null),
                        new SourceLine("App.java", 4, null));
    }

    @Test
    void theMedianOfManyIsNearTheMiddleInWhateverOrderTheyCome() {
        Median<Integer> median = new Median<>();
        IntStream.range(0, 100_000).forEach(median::add);

        assertThat(median.value()).isBetween(45_000, 55_000);
    }

    private void plan(List<Origin> origins, List<DataSize> inputs) {
        Fragment fragment = new Fragment("", List.of(), List.of(), new Output.Discarded(), false);
        recorder.stagePlanned(
                new Stage(
                        1, "scan t", fragment, List.of(), Demand.LEAST, false, new Outline(origins, List.of(), inputs)),
                at(0));
    }

    private void run(AttemptStatus attempt, int end, @Nullable Failure failure) {
        recorder.attemptChanged(attempt);
        recorder.attemptChanged(ended(attempt, end, failure));
    }

    private static AttemptStatus attempt(int task, int attempt, int gigabytes, int start) {
        return new AttemptStatus(
                new AttemptId("a", 1, task, attempt),
                "executor-1",
                1,
                DataSize.parse(gigabytes + "g"),
                at(start),
                null,
                0,
                Metrics.NONE,
                List.of(),
                null);
    }

    private static AttemptStatus ended(AttemptStatus attempt, int end, @Nullable Failure failure) {
        return new AttemptStatus(
                attempt.id(),
                attempt.executor(),
                1,
                attempt.memory(),
                attempt.started(),
                at(end),
                0,
                Metrics.NONE,
                List.of(),
                failure);
    }

    private static JobStatus status() {
        return status(3);
    }

    private static JobStatus status(int finishedTasks) {
        StageStatus stage = new StageStatus(1, "scan t", List.of(), 3, 0, finishedTasks, List.of(), 0, Metrics.NONE);
        return new JobStatus("a", "a", JobState.RUNNING, at(0), null, List.of(stage), Metrics.NONE, null, null, null);
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }
}
