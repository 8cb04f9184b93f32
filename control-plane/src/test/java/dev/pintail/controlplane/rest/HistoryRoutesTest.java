package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.job.Progress;
import dev.pintail.protocol.job.AttemptPage;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobDetail;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.StageDetail;
import dev.pintail.protocol.job.Submitter;
import dev.pintail.protocol.job.Timeline;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A job's record, from the service that runs it and from another on the same home. */
@Timeout(60)
class HistoryRoutesTest {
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
    void aRunningJobIsSeenFromBothAndItsRecordOutlivesItsService() throws Exception {
        String job = owner.start("wait");
        Progress progress =
                (Progress) owner.jobs.find(owner.admin(), owner.status(job).id());
        Instant started = progress.status().submitted();
        progress.attemptChanged(new AttemptStatus(
                new AttemptId(progress.status().id(), 1, 0, 0),
                "executor-1",
                1,
                DataSize.ZERO,
                started,
                null,
                0,
                Metrics.NONE,
                List.of(),
                null));
        progress.waiting("No node has room");

        assertThat(read(owner, job + "/timeline", Timeline.class)
                        .lanes()
                        .getFirst()
                        .bars())
                .extracting(Timeline.Bar::running)
                .containsExactly(1);
        assertThat(read(other, job + "/attempts", AttemptPage.class).total()).isEqualTo(1);
        assertThat(read(other, job + "/detail", JobDetail.class).status().waiting())
                .isEqualTo("No node has room");

        owner.die();
        other.advance(Duration.ofHours(5));
        other.jobs.tidy();

        JobDetail left = read(other, job + "/detail", JobDetail.class);
        assertThat(left.status().state()).isEqualTo(JobState.CANCELLED);
        assertThat(left.status().waiting()).isNull();
        assertThat(left.sql()).isEqualTo("wait");
        assertThat(left.stages()).extracting(StageDetail::started).containsExactly(started);
        assertThat(left.phases())
                .hasSize(2)
                .allSatisfy(phase -> assertThat(phase.ended()).isBefore(started.plusSeconds(60)));
        assertThat(read(other, job + "/attempts", AttemptPage.class)
                        .attempts()
                        .getFirst()
                        .failure())
                .isNotNull();
    }

    @Test
    void listsByTheStateThatOnlyTheOwnerKnows() throws Exception {
        owner.await(owner.submit("fail"));
        owner.start("wait");

        assertThat(names("state=running")).containsExactly("wait");
        assertThat(names("state=PLANNING")).isEmpty();
        assertThat(names("state=RUNNING,FAILED&search=AI")).containsExactly("wait", "fail");
        assertThat(names("search=%25")).isEmpty();
    }

    @Test
    void recordsWhoTheClientSaysItIs() throws Exception {
        assertThat(Json.read(submitAs("Zo%C3%AB+%3Cb%3E").body(), JobStatus.class)
                        .submitter())
                .isEqualTo(new Submitter("token", "http", "Zoë <b>", null));
        assertThat(submitAs("100%").body()).contains("Pintail-User must be form-encoded");
        assertThat(submitAs("x".repeat(257)).body()).contains("at most 256 characters");
    }

    @Test
    void refusesAParameterByName() throws Exception {
        String job = owner.submit("rows 1");

        assertThat(owner.get(job + "/attempts?sort=colour").body()).contains("'sort' must be one of task, executor,");
        assertThat(owner.get(job + "/attempts?offset=-1").body()).contains("'offset' must be a number");
        assertThat(owner.get("/v1/jobs?state=RUNNING,late").body()).contains("not 'late'");
        assertThat(owner.get("/v1/jobs/none/timeline").statusCode()).isEqualTo(404);
    }

    private HttpResponse<String> submitAs(String user) throws Exception {
        return TestService.send(owner.request("/v1/jobs")
                .header("Content-Type", "application/json")
                .header(Submitter.USER_HEADER, user)
                .POST(BodyPublishers.ofString("{\"sql\": \"define\"}")));
    }

    private List<String> names(String query) throws Exception {
        return read(other, "/v1/jobs?" + query, JobPage.class).jobs().stream()
                .map(JobStatus::name)
                .toList();
    }

    private static <T> T read(TestService service, String path, Class<T> type) throws Exception {
        return Json.read(service.get(path).body(), type);
    }
}
