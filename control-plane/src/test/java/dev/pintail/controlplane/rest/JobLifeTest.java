package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.result.ArrowFiles;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class JobLifeTest {
    @AutoClose
    private TestService service;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @Test
    void isFollowedFromItsPresentStatusToItsLast() throws Exception {
        String job = service.start("wait");
        Stream<JobStatus> events = service.follow(job);
        assertThat(service.get(job + "/result").statusCode()).isEqualTo(409);
        service.driver.proceed.countDown();

        List<JobStatus> statuses = events.toList();
        assertThat(statuses.getFirst().state()).isEqualTo(JobState.RUNNING);
        assertThat(statuses.getLast().state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(service.follow(job)).containsExactly(statuses.getLast());
        assertThat(service.get(job + "/log").body().replaceAll("(?m)^\\S+Z ", ""))
                .isEqualTo("""
                wait

                Accepted
                Planned
                Stage 1 started: scan t (tasks: 1)
                Stage 1 finished (rows: 1)
                Succeeded
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''          | */*                                 | application/x-ndjson
            ''          | application/vnd.apache.arrow.stream | application/vnd.apache.arrow.stream
            ''          | */*;q=0.1, text/*                   | text/csv; charset=utf-8
            ''          | */*, application/x-ndjson;q=0       | application/vnd.apache.arrow.stream
            ?format=csv | application/x-ndjson                | text/csv; charset=utf-8
            ?format=xml | */*                                 | application/problem+json
            ''          | text/html                           | application/problem+json
            """)
    void choosesTheResultsFormat(String query, String accept, String type) throws Exception {
        String job = service.submit("rows 2");
        service.await(job);

        HttpResponse<String> result =
                TestService.send(service.request(job + "/result" + query).header("Accept", accept));
        assertThat(result.headers().firstValue("Content-Type")).contains(type);
    }

    @Test
    void aResultThatFailsInMidStreamIsBrokenOff() throws Exception {
        String job = service.submit("rows 200000");
        Path part = service.results(service.await(job).id()).resolve("part");
        assertThat(service.get(job + "/result").body()).hasLineCount(200_000).endsWith("{\"n\":199999}\n");

        ArrowFiles.numbers(part, 0, 199_000);
        assertThatThrownBy(() -> service.get(job + "/result")).isInstanceOf(IOException.class);
        Files.delete(part);
        assertThat(service.get(job + "/result").body()).contains("STORAGE_UNAVAILABLE", "has been deleted");
    }

    @ParameterizedTest
    @CsvSource({"fail, UNKNOWN_COLUMN", "overflow, LIMIT_EXCEEDED"})
    void aFailedJobLeavesItsFailureAndNoResult(String order, ErrorCode code) throws Exception {
        String job = service.submit(order);
        JobStatus status = service.await(job);

        assertThat(status.state()).isEqualTo(JobState.FAILED);
        assertThat(status.failure().code()).isEqualTo(code);
        assertThat(service.results(status.id())).doesNotExist();
        assertThat(Json.read(service.get(job + "/result").body(), Problem.class).toFailure())
                .isEqualTo(status.failure());
    }

    @Test
    void isCancelled() throws Exception {
        String job = service.start("wait");
        service.cancel(job);
        JobStatus status = service.await(job);

        assertThat(status.state()).isEqualTo(JobState.CANCELLED);
        assertThat(service.results(status.id())).doesNotExist();
        assertThat(service.cancel(job)).isEqualTo(status);
    }

    @Test
    void timesOut() throws Exception {
        String job = service.submit(
                JobRequest.ofSql("wait", Map.of(), new JobSettings(null, null, Duration.ofMillis(20), null)));

        assertThat(service.await(job).failure().code()).isEqualTo(ErrorCode.TIMED_OUT);
    }

    @Test
    void isNotCancelledOnceItIsCommitting() throws Exception {
        String job = service.start("commit");
        assertThat(service.jobs.shutDown(Duration.ZERO)).isFalse();
        service.driver.proceed.countDown();

        assertThat(service.await(job).outcome()).isEqualTo(FakeDriver.WRITTEN);
        assertThat(service.post("/v1/jobs", "{\"sql\": \"rows 1\"}").statusCode())
                .isEqualTo(503);
    }

    @Test
    void losesItsResultAndThenItsRecord() throws Exception {
        String job = service.submit("rows 1");
        Path result = service.results(service.await(job).id());
        service.jobs.tidy();
        assertThat(result).exists();

        service.advance(TestService.RETENTION.results());
        service.jobs.tidy();
        assertThat(result).doesNotExist();
        assertThat(service.get(job + "/result").body()).contains("has expired");

        service.advance(TestService.RETENTION.history());
        service.jobs.tidy();
        assertThat(service.get("/v1/jobs").body()).isEqualTo("{\"jobs\":[]}");
    }

    @Test
    void isListedNewestFirst() throws Exception {
        for (String sql : List.of("rows 1", " rows\n 2", "rows 3 " + "x".repeat(100))) {
            service.await(service.submit(sql));
        }
        JobPage first = Json.read(service.get("/v1/jobs?limit=2&before=").body(), JobPage.class);
        JobPage second =
                Json.read(service.get("/v1/jobs?limit=1&before=" + first.next()).body(), JobPage.class);

        assertThat(first.jobs())
                .extracting(JobStatus::name)
                .containsExactly("rows 3 " + "x".repeat(70) + "...", "rows 2");
        assertThat(second.jobs()).extracting(JobStatus::name).containsExactly("rows 1");
        assertThat(second.next()).isNull();
    }
}
