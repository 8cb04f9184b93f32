package dev.pintail.controlplane.insight;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.Cost;
import dev.pintail.protocol.job.Finding;
import dev.pintail.protocol.job.Finding.Cause;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Phase;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.TableInput;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Times are in seconds since the job was submitted. */
class FindingsTest {
    private static final DataSize GRANT = DataSize.parse("1g");

    private final List<Phase> phases = new ArrayList<>();
    private final List<Draft> stages = new ArrayList<>();

    @Test
    void aLongJobWithEvenStagesHasNone() {
        phase(Phase.Kind.PLANNING, 0, 1, null);
        stage(1, 2, 50).tasks(10, 14, "100m", "120m").reads(2000, "200m");
        stage(50, 50, 100).tasks(10, 12, "100m", "100m").spills("20m");

        assertThat(findings(100)).isEmpty();
    }

    @Test
    void aQuickJobHasNoneHoweverLopsided() {
        phase(Phase.Kind.PLANNING, 0, 1, null);
        stage(1, 2, 4).tasks(0, 2, "1k", "900m").spills("3g").runsOutOfMemory(1).reads(100, "1k");

        assertThat(findings(4)).isEmpty();
    }

    @Test
    void troubleInAStageThatHoldsLittleOfTheTimeIsLeftOut() {
        stage(0, 0, 10).tasks(1, 10, "1m", "900m").spills("3g");
        stage(10, 10, 55);
        stage(55, 55, 100);

        assertThat(findings(100)).isEmpty();
    }

    @Test
    void skewNamesTheTaskAndTellsHotKeysFromCostlyRows() {
        Draft stage = stage(0, 0, 20).tasks(1, 19, "10m", "900m");

        assertThat(findings(25)).singleElement().satisfies(finding -> {
            assertThat(finding.cause()).isEqualTo(Cause.SKEW);
            assertThat(finding.time()).isEqualTo(Duration.ofSeconds(18));
            assertThat(finding.summary())
                    .isEqualTo("Stage 1 took 20 s of the job's 25 s. Task 7 took 19 s and read 900.0 MiB, "
                            + "where a typical task took 1.00 s and read 10.0 MiB.");
            assertThat(finding.advice()).contains("A few keys");
        });
        stage.reads(10, "10m");
        assertThat(findings(25).getFirst().advice()).contains("One file");
        stage.tasks(1, 19, "10m", "11m");
        assertThat(findings(25).getFirst().advice()).contains("its rows cost more");
    }

    @Test
    void aSomewhatSlowTaskIsSkewOnlyIfItReadMore() {
        Draft stage = stage(0, 0, 25).tasks(10, 25, "10m", "11m");

        assertThat(findings(25)).isEmpty();
        stage.tasks(10, 25, "10m", "30m");
        assertThat(findings(25)).extracting(Finding::cause).containsExactly(Cause.SKEW);
    }

    @Test
    void aSlowTaskAmongManyWavesIsNotSkew() {
        stage(0, 0, 100).tasks(1, 30, "10m", "900m");

        assertThat(findings(100)).isEmpty();
    }

    @Test
    void severalTroublesComeCostliestFirst() {
        stage(0, 0, 30).spills("4g").runsOutOfMemory(12);

        assertThat(findings(30)).extracting(Finding::cause).containsExactly(Cause.SPILL, Cause.MEMORY_RETRIES);
    }

    @Test
    void smallFilesExplainSlowPlanning() {
        phase(Phase.Kind.PLANNING, 0, 20, null);
        Draft stage = stage(20, 20, 30).reads(20_000, "4k");

        assertThat(findings(30)).singleElement().satisfies(finding -> {
            assertThat(finding.cause()).isEqualTo(Cause.SMALL_FILES);
            assertThat(finding.summary()).contains("events is in 20,000 files", "4.0 KiB", "Planning took 20 s");
        });
        stage.reads(20_000, "64m");
        assertThat(findings(30)).extracting(Finding::cause).containsExactly(Cause.PLANNING);
    }

    @Test
    void slowWorkOnAFewSmallFilesIsNotBlamedOnThem() {
        stage(0, 0, 60).reads(400, "4k");

        assertThat(findings(60)).isEmpty();
    }

    @Test
    void waitingForAnExecutorToInferColumnsIsNotPlanning() {
        phase(Phase.Kind.PLANNING, 0, 21, null);
        stage(0, 20, 21);
        stage(21, 21, 22);

        assertThat(findings(22)).extracting(Finding::cause).containsExactly(Cause.WAITING_FOR_EXECUTORS);
    }

    @Test
    void waitsAreDividedByTheirReasons() {
        phase(Phase.Kind.WAITING, 0, 30, Phase.BEHIND_OTHER_JOBS + ", which have everything");
        phase(Phase.Kind.WAITING, 32, 50, "0/3 nodes are available");
        stage(0, 50, 55);

        assertThat(findings(55))
                .satisfiesExactly(
                        jobs -> assertThat(jobs.summary())
                                .startsWith("No task ran for 30 s")
                                .contains("other jobs"),
                        pods -> assertThat(pods.summary())
                                .startsWith("No task ran for 20 s")
                                .endsWith("0/3 nodes are available"));
    }

    @Test
    void aWaitInTheMiddleOfAStageIsNotBlamedOnTheStage() {
        phase(Phase.Kind.WAITING, 10, 58, "0/3 nodes are available");
        stage(0, 0, 5);
        stage(5, 5, 60).pauses(8, 58);

        assertThat(findings(60)).singleElement().satisfies(finding -> {
            assertThat(finding.cause()).isEqualTo(Cause.WAITING_FOR_EXECUTORS);
            assertThat(finding.summary()).startsWith("No task ran for 50 s").endsWith("0/3 nodes are available");
        });
    }

    @Test
    void runningWhileOtherExecutorsCannotStartIsSaid() {
        phase(Phase.Kind.WAITING, 5, 45, "exceeded quota");
        stage(0, 0, 60);

        assertThat(findings(60))
                .extracting(Finding::summary)
                .containsExactly("It ran on fewer executors than it wanted for 40 s of the job's 60 s. exceeded quota");
    }

    @Test
    void aStageThatWaitsForItsOwnJobsOtherStageIsNotWaiting() {
        stage(0, 0, 50);
        stage(0, 50, 100);

        assertThat(findings(100)).isEmpty();
    }

    @Test
    void aStageThatHoldsTheTimeIsNamedOnlyIfNothingSaysWhy() {
        stage(0, 0, 5);
        Draft heavy = stage(5, 5, 60);

        assertThat(findings(60)).singleElement().satisfies(finding -> {
            assertThat(finding.cause()).isEqualTo(Cause.HEAVY_STAGE);
            assertThat(finding.stage()).isEqualTo(2);
        });
        heavy.spills("2g");
        assertThat(findings(60)).extracting(Finding::cause).containsExactly(Cause.SPILL);
    }

    private List<Finding> findings(int now) {
        JobStatus job =
                new JobStatus("a", "a", JobState.RUNNING, at(0), null, List.of(), Metrics.NONE, null, null, null);
        List<StageDetail> details = stages.stream().map(Draft::detail).toList();
        return Findings.addTo(new JobDetail(job, "SELECT", phases, details, List.of(), List.of()), at(now))
                .findings();
    }

    private void phase(Phase.Kind kind, int from, int to, @Nullable String reason) {
        phases.add(new Phase(kind, at(from), at(to), reason));
    }

    private Draft stage(int planned, int started, int ended) {
        stages.add(new Draft(stages.size() + 1, at(planned), at(started), at(ended)));
        return stages.getLast();
    }

    private static Instant at(int second) {
        return Instant.ofEpochSecond(second);
    }

    private static final class Draft {
        private final int id;
        private final Instant planned;
        private final Instant started;
        private final Instant ended;
        private StageDetail.@Nullable Skew skew;
        private List<StageDetail.Pause> pauses = List.of();
        private List<TableInput> tables = List.of();
        private DataSize spilled = DataSize.ZERO;
        private Duration wasted = Duration.ZERO;

        Draft(int id, Instant planned, Instant started, Instant ended) {
            this.id = id;
            this.planned = planned;
            this.started = started;
            this.ended = ended;
        }

        Draft tasks(int median, int longest, String medianInput, String longestInput) {
            skew = new StageDetail.Skew(
                    Duration.ofSeconds(median),
                    Duration.ofSeconds(longest),
                    7,
                    DataSize.parse(medianInput),
                    DataSize.parse(longestInput));
            return this;
        }

        Draft reads(int files, String each) {
            tables =
                    List.of(new TableInput("events", files, DataSize.parse(each).times(files), DataSize.parse(each)));
            return this;
        }

        Draft pauses(int from, int to) {
            pauses = List.of(new StageDetail.Pause(at(from), at(to)));
            return this;
        }

        Draft spills(String size) {
            spilled = DataSize.parse(size);
            return this;
        }

        Draft runsOutOfMemory(int secondsWasted) {
            wasted = Duration.ofSeconds(secondsWasted);
            return this;
        }

        StageDetail detail() {
            Metrics metrics = new Metrics(Duration.ZERO, DataSize.ZERO, DataSize.ZERO, DataSize.ZERO, spilled);
            StageStatus status = new StageStatus(id, "join", List.of(), 8, 0, 8, List.of(), 0, metrics);
            int retries = wasted.isZero() ? 0 : 1;
            return new StageDetail(
                    status, planned, started, ended, pauses, List.of(), tables, List.of(), GRANT, GRANT, skew, retries,
                    retries, wasted, Cost.NONE);
        }
    }
}
