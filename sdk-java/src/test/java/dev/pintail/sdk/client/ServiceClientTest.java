package dev.pintail.sdk.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpServer;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.error.Origin;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.Metrics;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceClientTest {
    private static final Duration BRIEFLY = Duration.ofMillis(200);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private ServiceClient client;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.start();
        client = new ServiceClient(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/"), "secret");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void followsEventsToTheLast() {
        answer(200, "text/event-stream", ": alive\n\n" + event(JobState.RUNNING) + event(JobState.SUCCEEDED));
        List<JobState> seen = new ArrayList<>();

        assertThat(client.follow("a/b c", status -> seen.add(status.state())).state())
                .isEqualTo(JobState.SUCCEEDED);
        assertThat(seen).containsExactly(JobState.RUNNING, JobState.SUCCEEDED);
        assertThat(requests).containsExactly("/v1/jobs/a%2Fb%20c/events Bearer secret");
    }

    @Test
    void doesNotTakeTheEndOfTheStreamForTheEndOfTheJob() {
        answer(200, "text/event-stream", ": alive\n\n");

        assertThat(failure(() -> client.givingUpAfter(BRIEFLY).await("a")).code())
                .isEqualTo(ErrorCode.SERVICE_UNAVAILABLE);
        assertThat(requests).hasSizeGreaterThan(1);
    }

    @Test
    void asksForTheRestOfAResultThatIsShorterThanStated() throws IOException {
        server.createContext("/", exchange -> {
            String query = exchange.getRequestURI().getQuery();
            String rest = "abcdefgh"
                    .substring(Integer.parseInt(query.substring(query.indexOf("offset=") + "offset=".length())));
            exchange.sendResponseHeaders(200, rest.length());
            exchange.getResponseBody().write(rest.charAt(0));
            exchange.getResponseBody().flush();
            exchange.close();
        });

        try (InputStream result = client.result("a", ResultFormat.CSV)) {
            assertThat(result).hasContent("abcdefgh");
        }
    }

    @Test
    void comesBackForASlowAnalysis() {
        Analysis analysis = new Analysis(Analysis.Kind.QUERY, List.of());
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Location", "/v1/analyses/7");
            exchange.sendResponseHeaders(requests.size() < 3 ? 202 : 200, 0);
            exchange.getResponseBody().write((requests.size() < 3 ? "{}" : Json.write(analysis)).getBytes(UTF_8));
            exchange.close();
        });

        assertThat(client.analyse(JobRequest.ofSql("x", Map.of(), JobSettings.DEFAULT)))
                .isEqualTo(analysis);
        assertThat(requests)
                .containsExactly("/v1/analyses?wait=10", "/v1/analyses/7?wait=10", "/v1/analyses/7?wait=10");
    }

    @Test
    void passesOnTheServicesProblem() {
        Problem problem = new Problem("Bad", 400, "No é", ErrorCode.SYNTAX_ERROR, Fault.USER, new Origin(2, 3));
        answer(400, "application/problem+json", Json.write(problem));

        assertThat(failure(() -> client.submit(JobRequest.ofSql("x", Map.of(), JobSettings.DEFAULT))))
                .isEqualTo(new Failure(ErrorCode.SYNTAX_ERROR, "No é", new Origin(2, 3)));
    }

    @Test
    void reportsARefusedToken() {
        answer(401, "text/plain", "no");

        assertThat(failure(() -> client.cancel("a")).code()).isEqualTo(ErrorCode.UNAUTHENTICATED);
    }

    @Test
    void reportsAServerThatIsNotPintail() {
        answer(200, "text/html", "<html>");

        assertThat(failure(() -> client.status("a")).message())
                .contains("not one that this version of Pintail understands");
    }

    @Test
    void reportsAResultThatBreaksOff() throws IOException {
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(new byte[10]);
            exchange.getResponseBody().flush();
        });
        try (InputStream result = client.givingUpAfter(BRIEFLY).result("a", ResultFormat.CSV)) {
            assertThat(result.readNBytes(10)).hasSize(10);
            server.stop(0);

            assertThatThrownBy(result::readAllBytes)
                    .isInstanceOf(PintailException.class)
                    .hasMessageStartingWith("Lost the connection");
        }
    }

    @Test
    void takesNotFoundForAnArtifactThatIsMissing() {
        Artifact held = new Artifact("a".repeat(64));
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(exchange.getRequestURI().getPath().endsWith(held.hash()) ? 200 : 404, -1);
            exchange.close();
        });

        assertThat(client.hasArtifact(held)).isTrue();
        assertThat(client.hasArtifact(new Artifact("b".repeat(64)))).isFalse();
    }

    private void answer(int status, String type, String body) {
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            exchange.getRequestBody().readAllBytes();
            exchange.getResponseHeaders().set("Content-Type", type);
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
    }

    private static String event(JobState state) {
        return "data:"
                + Json.write(
                        new JobStatus("a", "a", state, Instant.EPOCH, null, List.of(), Metrics.NONE, null, null, null))
                + "\r\n\r\n";
    }

    private static Failure failure(Runnable call) {
        return catchThrowableOfType(PintailException.class, call::run).failure();
    }
}
