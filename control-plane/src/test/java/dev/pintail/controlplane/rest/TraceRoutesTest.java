package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.trace.Span;
import dev.pintail.protocol.trace.Trace;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class TraceRoutesTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String SPAN = "00f067aa0ba902b7";

    @AutoClose
    private TestService service;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @Test
    void aRunningJobHasOpenSpansThatKeepTheirIdsWhenTheyEnd() throws Exception {
        String job = submit("wait", "00-" + TRACE + "-" + SPAN + "-01");
        service.driver.waiting.acquire();

        Trace running = trace(job);
        service.driver.proceed.countDown();
        assertThat(service.await(job).trace().id()).isEqualTo(TRACE);
        Trace ended = trace(job);

        assertThat(running.spans().getFirst()).returns(SPAN, Span::parent).returns(null, Span::end);
        assertThat(ended.id()).isEqualTo(TRACE);
        assertThat(ended.spans()).allMatch(span -> span.end() != null);
        assertThat(ended.spans())
                .map(Span::id)
                .isEqualTo(running.spans().stream().map(Span::id).toList());
    }

    @Test
    void aMalformedParentFailsNothing() throws Exception {
        String job = submit("rows 1", "00-" + TRACE);

        assertThat(service.await(job).state()).isEqualTo(JobState.SUCCEEDED);
        assertThat(trace(job).spans().getFirst().parent()).isNull();
    }

    private String submit(String sql, String parent) throws Exception {
        return TestService.send(service.request("/v1/jobs")
                        .header("Content-Type", "application/json")
                        .header("traceparent", parent)
                        .POST(BodyPublishers.ofString(
                                Json.write(JobRequest.ofSql(sql, Map.of(), JobSettings.DEFAULT)))))
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }

    private Trace trace(String job) throws Exception {
        return Json.read(service.get(job + "/trace").body(), Trace.class);
    }
}
