package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One leader after another, on one database. */
@Timeout(60)
class TakeoverTest {
    private Path home;

    @AutoClose
    private TestService leader;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        home = folder;
        leader = TestService.leading(home);
    }

    @Test
    void aJobThatIsHandedOverGoesOnWithItsRecordButACommitEndsFirst() throws Exception {
        String job = leader.start("shuffle");
        String committing = leader.start("commit");
        JobStatus before = leader.status(job);

        assertThat(leader.jobs.handOver(() -> {}, Duration.ofMillis(100))).isFalse();
        leader.driver.proceed.countDown();
        assertThat(leader.jobs.handOver(() -> {}, Duration.ofMinutes(1))).isTrue();
        assertThat(leader.post("/v1/jobs", "{\"sql\": \"rows 1\"}").headers().firstValue("Retry-After"))
                .contains("1");
        failOver();
        leader.driver.proceed.countDown();

        assertThat(leader.await(job))
                .extracting(JobStatus::state, JobStatus::submitted, JobStatus::trace)
                .containsExactly(JobState.SUCCEEDED, before.submitted(), before.trace());
        assertThat(leader.get(job + "/log").body())
                .containsSubsequence("Accepted", "Stage 2 started", "leaves the job", "Taken over", "Succeeded")
                .containsOnlyOnce("Stage 2 started");
        assertThat(leader.get(committing + "/log").body()).contains("Succeeded").doesNotContain("Taken over");
    }

    @Test
    void aJobWhoseCommitHadBegunSucceedsWithoutRunningAgain() throws Exception {
        String job = leader.start("commit");
        String id = leader.status(job).id();
        leader.die();
        leader = TestService.leading(home);
        leader.driver.committed.add(id);

        assertThat(leader.await(job).outcome()).isEqualTo(FakeDriver.WRITTEN);
        assertThat(leader.driver.waiting.availablePermits()).isZero();
    }

    @Test
    void aJobIsNotCalledCancelledIfADatabaseMayHaveItsRows() throws Exception {
        String job = leader.start("wait");
        leader.driver.publishing.add(leader.status(job).id());
        leader.cancel(job);

        assertThat(leader.await(job).state()).isEqualTo(JobState.FAILED);
        assertThat(leader.status(job).failure().message()).contains("may have landed in orders");
    }

    @Test
    void aCancelThatWasAnsweredOutlastsTheLeader() throws Exception {
        String job = leader.start("commit");
        assertThat(leader.cancel(job).state()).isEqualTo(JobState.RUNNING);

        failOver();

        assertThat(leader.await(job).state()).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void aProgramFailsWithoutRunningAgainAndItsJobsAreCancelled() throws Exception {
        String program =
                leader.submit(JobRequest.ofProgram(new Program(List.of(), "wait", List.of()), JobSettings.DEFAULT));
        String child = leader.submit(JobRequest.ofSql(
                "wait",
                Map.of(),
                new JobSettings(null, null, null, null, leader.status(program).id())));

        failOver();

        assertThat(leader.await(program).failure().message()).contains("It is not run again");
        assertThat(leader.await(child).state()).isEqualTo(JobState.CANCELLED);
        assertThat(leader.driver.waiting.availablePermits()).isZero();
    }

    @Test
    void aTimeOutCountsFromTheSubmission() throws Exception {
        leader.advance(Duration.ofHours(-2));
        String job = leader.submit(
                JobRequest.ofSql("wait", Map.of(), new JobSettings(null, null, Duration.ofHours(1), null)));

        failOver();

        assertThat(leader.await(job).failure().code()).isEqualTo(ErrorCode.TIMED_OUT);
    }

    @Test
    void aJobThatOutlivesTenLeadersWithoutFinishingAStageFails() throws Exception {
        String job = leader.start("wait");
        for (int deaths = 1; deaths < 10; deaths++) {
            failOver();
            leader.driver.waiting.acquire();
        }

        failOver();

        assertThat(leader.await(job).failure().message()).contains("10 leaders in a row died");
    }

    private void failOver() throws IOException {
        leader.die();
        leader = TestService.leading(home);
        leader.jobs.resume();
    }
}
