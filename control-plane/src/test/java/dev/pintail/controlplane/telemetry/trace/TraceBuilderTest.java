package dev.pintail.controlplane.telemetry.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.insight.Recorder;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.trace.Span;
import dev.pintail.protocol.trace.Trace;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TraceBuilderTest {
    private static final Instant START = Instant.parse("2030-05-06T12:00:00Z");
    private static final Instant END = START.plusSeconds(100_000);
    private static final Failure LOST = new Failure(ErrorCode.EXECUTOR_LOST, "Gone\nwith its last output");

    @Test
    void aSmallJobHasEverySpanInTheOrderOfAWaterfall() {
        Activity read = new Activity("S3 GetObject", "s3://b/k", START, Duration.ofMillis(5), DataSize.ZERO, null);
        List<AttemptStatus> attempts = List.of(
                attempt(new AttemptId("j", 0, 0, 1), 20, 9, List.of(read), null),
                attempt(new AttemptId("j", 0, 0, 0), 10, 9, List.of(), LOST));

        Trace trace = new TraceBuilder(job(1)).attempts(attempts).build(END);

        assertThat(trace.spans())
                .map(Span::name)
                .containsExactly("job", "planning", "stage 0", "queued", "task 0", "task 0, retry 1", "S3 GetObject");
        assertThat(trace.spans()).map(Span::error).filteredOn(Objects::nonNull).containsExactly("Gone");
        assertThat(trace.omittedSpans()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 3000, 0.001", "2, 40, 100, 0.002", "3, 1500, 1, 0.001", "4, 3, 1000, 0.9", "5, 2, 100, 0"})
    void aLargeJobKeepsItsSlowestAndFailedSpansAndCountsTheRest(long seed, int stages, int tasks, double failing) {
        Random random = new Random(seed);
        List<AttemptStatus> attempts = new ArrayList<>();
        for (int number = 0; number < stages * tasks; number++) {
            List<Activity> requests = Stream.generate(() -> new Activity(
                            "S3 GetObject", "k", START, Duration.ofMillis(random.nextInt(99)), DataSize.ZERO, null))
                    .limit(random.nextInt(12))
                    .toList();
            Failure failure = random.nextDouble() < failing ? LOST : null;
            AttemptId id = new AttemptId("j", number / tasks, number % tasks, 0);
            attempts.add(attempt(id, 10, random.nextInt(1_000_000), requests, failure));
        }
        long all = 2
                + 2L * stages
                + attempts.stream()
                        .mapToLong(attempt -> 1 + attempt.activities().size())
                        .sum();

        Trace trace =
                new TraceBuilder(job(stages)).attempts(attempts).leavingOut(7).build(END);

        assertThat(trace.spans()).hasSize(Trace.MOST_SPANS).anyMatch(span -> span.kind() == Span.Kind.REQUEST);
        assertThat(trace.omittedSpans()).isEqualTo(all + 7 - Trace.MOST_SPANS);
        Set<String> earlier = new HashSet<>(Set.of(trace.spans().getFirst().id()));
        assertThat(trace.spans().stream().skip(1))
                .allMatch(span -> earlier.contains(span.parent()) && earlier.add(span.id()));
        List<Object> kept = trace.spans().stream()
                .map(span -> span.attributes().get("pintail.task.id"))
                .toList();
        List<String> failed = attempts.stream()
                .filter(attempt -> attempt.failure() != null)
                .map(attempt -> attempt.id().toString())
                .toList();
        assertThat(failed.stream().filter(kept::contains).count()).isGreaterThanOrEqualTo(Math.min(failed.size(), 200));
        if (tasks > 1) {
            assertThat(kept)
                    .contains(Collections.max(attempts, Comparator.comparing(AttemptStatus::ended))
                            .id()
                            .toString());
        }
    }

    private static AttemptStatus attempt(
            AttemptId id, long startMillis, long millis, List<Activity> activities, Failure failure) {
        Instant started = START.plusMillis(startMillis);
        return new AttemptStatus(
                id,
                "executor-1",
                1,
                DataSize.ZERO,
                started,
                started.plusMillis(millis),
                0,
                Metrics.NONE,
                activities,
                failure);
    }

    private static JobDetail job(int stages) {

        List<Phase> phases = List.of(new Phase(Phase.Kind.PLANNING, START, START.plusMillis(1), null));
        Recorder recorder = new Recorder(JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT));
        List<StageStatus> statuses = IntStream.range(0, stages)
                .mapToObj(id -> new StageStatus(id, "scan", List.of(), 1, 0, 1, List.of(), 0, Metrics.NONE))
                .toList();
        for (StageStatus stage : statuses) {
            recorder.stageChanged(stage, START.plusMillis(1));
            AttemptId id = new AttemptId("j", stage.id(), 0, 0);
            recorder.attemptChanged(new AttemptStatus(
                    id, "executor-1", 1, DataSize.ZERO, START.plusMillis(10), null, 0, Metrics.NONE, List.of(), null));
        }
        JobStatus staged =
                new JobStatus("j", "name", JobState.SUCCEEDED, START, END, statuses, Metrics.NONE, null, null, null);
        return new JobDetail(staged, null, phases, recorder.detail(staged).stages(), List.of(), List.of());
    }
}
