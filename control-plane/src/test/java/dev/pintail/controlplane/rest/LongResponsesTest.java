package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.result.ArrowFiles;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What lets a client get a long answer through a proxy that limits each response. */
@Timeout(60)
class LongResponsesTest {
    @AutoClose
    private TestService service;

    @BeforeEach
    void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @Test
    void aSlowAnalysisIsFetchedLater() throws Exception {
        HttpResponse<String> accepted = service.post("/v1/analyses?wait=0", "{\"sql\": \"wait\"}");
        assertThat(accepted.statusCode()).isEqualTo(202);
        String analysis = accepted.headers().firstValue("Location").orElseThrow();
        assertThat(service.get(analysis + "?wait=0").statusCode()).isEqualTo(202);

        service.driver.proceed.countDown();

        assertThat(Json.read(service.get(analysis).body(), Analysis.class).schema())
                .isEqualTo(ArrowFiles.NUMBERS);
        assertThat(service.get("/v1/analyses/other").statusCode()).isEqualTo(404);
    }

    @Test
    void aResultGoesOnFromAnyOffset() throws Exception {
        String job = service.submit("rows 50000");
        service.await(job);
        String whole = service.get(job + "/result?format=csv").body();

        for (int offset : List.of(0, 1, 70_001, 200_000, whole.length())) {
            assertThat(service.get(job + "/result?format=csv&offset=" + offset).body())
                    .isEqualTo(whole.substring(offset));
        }
        assertThat(service.get(job + "/result?offset=-1").statusCode()).isEqualTo(400);
    }

    @Test
    void eventsAskNotToBeBuffered() throws Exception {
        assertThat(service.get(service.submit("define") + "/events").headers().firstValue("X-Accel-Buffering"))
                .contains("no");
    }
}
