package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.store.JobFilter;
import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two services on one home, each with a token of its own. */
@Timeout(60)
class SharedHomeTest {
    private TestService owner;

    @AutoClose
    private TestService other;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        owner = new TestService(home);
        other = new TestService(home);
    }

    @AfterEach
    void stop() throws IOException {
        owner.die();
    }

    @Test
    void oneShowsFollowsAndServesTheOthersJob() throws Exception {
        String job = owner.start("wait");
        other.jobs.tidy();
        assertThat(other.jobs
                        .history()
                        .list(other.admin(), 5, JobFilter.ALL, null)
                        .jobs())
                .containsExactly(owner.status(job));
        assertThat(other.get(job + "/log").body()).contains("Stage 1 started");

        Stream<JobStatus> events = other.follow(job);
        owner.driver.proceed.countDown();
        assertThat(events.toList().getLast().state()).isEqualTo(JobState.SUCCEEDED);
        owner.die();
        assertThat(other.get(job + "/result").body()).isEqualTo("{\"n\":0}\n");
    }

    @Test
    void oneCancelsTheOthersJob() throws Exception {
        String job = owner.start("wait");
        other.cancel(job);

        assertThat(owner.await(job).state()).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void aFollowerLearnsThatTheOwnerDied() throws Exception {
        String job = owner.start("wait");
        Stream<JobStatus> events = other.follow(job);
        owner.die();

        JobStatus last = events.toList().getLast();
        assertThat(last.state()).isEqualTo(JobState.CANCELLED);
        assertThat(other.results(last.id())).doesNotExist();
    }

    @Test
    void aDeadOwnersProgramFailsWithTheLinesThatWereSaved() throws Exception {
        String job = owner.submit(JobRequest.ofProgram(new Program(List.of(), "wait", List.of()), JobSettings.DEFAULT));
        while (owner.savedLog(job).stream().noneMatch(entry -> entry.source() != null)) {
            Thread.sleep(50);
        }
        owner.die();

        JobStatus status = other.status(job);
        assertThat(status.state()).isEqualTo(JobState.FAILED);
        assertThat(status.failure().message())
                .contains("service that was running it died")
                .endsWith("\nRunning wait");
    }

    @Test
    void aDeadOwnersJobIsNotCalledCancelledIfADatabaseMayHaveItsRows() throws Exception {
        String job = owner.start("commit");
        other.driver.publishing.add(owner.status(job).id());
        owner.die();

        JobStatus status = other.status(job);
        assertThat(status.state()).isEqualTo(JobState.FAILED);
        assertThat(status.failure().message()).contains("died", "may have landed in orders");
    }

    @Test
    void aDeadOwnersJobSucceededIfItsCommitWentThrough() throws Exception {
        String job = owner.start("commit");
        other.driver.committed.add(owner.status(job).id());
        owner.die();

        assertThat(other.status(job).outcome()).isEqualTo(FakeDriver.WRITTEN);
    }
}
