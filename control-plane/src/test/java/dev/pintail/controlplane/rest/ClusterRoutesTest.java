package dev.pintail.controlplane.rest;

import static dev.pintail.controlplane.rest.FakeCluster.SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.controlplane.store.ScalingStore;
import dev.pintail.protocol.cluster.ClusterHistory;
import dev.pintail.protocol.cluster.ClusterSample;
import dev.pintail.protocol.cluster.ClusterStatus;
import dev.pintail.protocol.cluster.ScalingDecision;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class ClusterRoutesTest {
    @TempDir
    private Path home;

    @AutoClose
    private TestService service;

    @BeforeEach
    void start() throws IOException {
        service = new TestService(home);
    }

    @Test
    void drainsAnExecutorAndSaysWhy() throws Exception {
        service.cluster.start("executor-1", 1, service.clock.instant());
        assertThat(Json.read(service.get("/v1/cluster").body(), ClusterStatus.class))
                .isEqualTo(service.cluster.status());

        assertThat(service.post("/v1/cluster/executors/executor-1/drain", "").statusCode())
                .isEqualTo(202);
        assertThat(service.post("/v1/cluster/executors/executor-1/drain", "").statusCode())
                .isEqualTo(404);

        assertThat(history("").decisions())
                .map(ScalingDecision::reason)
                .containsExactly("A job wants it", "An operator asked");
        assertThat(history("?limit=1").decisions()).map(ScalingDecision::reason).containsExactly("An operator asked");
    }

    @Test
    void samplesOnlyChangesAndBeginsWithTheOneInForce() throws Exception {
        service.cluster.start("executor-1", 3, service.clock.instant());
        history("");
        service.advance(Duration.ofHours(1));

        history("");
        service.cluster.start("executor-2", 3, service.clock.instant());

        ClusterHistory recent = history("?period=PT1M");

        assertThat(recent.decisions()).map(ScalingDecision::executor).containsExactly("executor-2");
        assertThat(recent.samples())
                .extracting(ClusterSample::demand, ClusterSample::capacity)
                .containsExactly(tuple(SIZE.times(3), SIZE), tuple(SIZE.times(3), SIZE.times(2)));
    }

    @Test
    void recordsUnaskedAndOutlastsAServiceThatIsKilled() throws Exception {
        service.cluster.start("executor-1", 1, service.clock.instant());
        while (service.archive.scaling().history(Instant.EPOCH, 9).samples().stream()
                .noneMatch(sample -> sample.executors() == 1)) {
            Thread.sleep(50);
        }
        service.die();
        service = new TestService(home);

        ClusterHistory history = history("");

        assertThat(history.decisions()).hasSize(1);
        assertThat(history.samples()).map(ClusterSample::executors).endsWith(1, 0);
    }

    @Test
    void keepsOnlyTheNewestDecisions() throws Exception {
        Instant now = service.clock.instant();
        service.archive
                .scaling()
                .addDecisions(IntStream.range(0, ScalingStore.MOST_KEPT + 5)
                        .mapToObj(number ->
                                new ScalingDecision(now, ScalingDecision.Action.START, "e" + number, SIZE, ""))
                        .toList());

        service.jobs.tidy();

        assertThat(service.archive
                        .scaling()
                        .history(Instant.EPOCH, Integer.MAX_VALUE)
                        .decisions())
                .hasSize(ScalingStore.MOST_KEPT)
                .first()
                .returns("e5", ScalingDecision::executor);
    }

    @ParameterizedTest
    @ValueSource(strings = {"limit=0", "limit=10001", "limit=few", "period=noon", "period=-PT1M", "period=P999999999D"})
    void namesTheParameterThatIsWrong(String parameter) throws Exception {
        HttpResponse<String> answer = service.get("/v1/cluster/history?" + parameter);

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains("'" + parameter.substring(0, parameter.indexOf('=')) + "' must be");
    }

    private ClusterHistory history(String query) throws Exception {
        return Json.read(service.get("/v1/cluster/history" + query).body(), ClusterHistory.class);
    }
}
