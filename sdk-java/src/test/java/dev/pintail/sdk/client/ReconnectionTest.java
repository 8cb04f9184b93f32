package dev.pintail.sdk.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Fault;
import dev.pintail.protocol.job.Analysis;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.json.RequestHeaders;
import dev.pintail.protocol.task.Metrics;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client that went on for all of its patience would run out of these tests' time. */
@Timeout(30)
class ReconnectionTest {
    private static final JobRequest REQUEST = JobRequest.ofSql("x", Map.of(), JobSettings.DEFAULT);
    private static final JobStatus JOB =
            new JobStatus("a", "a", JobState.RUNNING, Instant.EPOCH, null, List.of(), Metrics.NONE, null, null, null);
    private static final HttpHandler ACCEPT = exchange -> send(exchange, 202, JOB);
    private static final HttpHandler HANG_UP = exchange -> {};

    private final Queue<HttpHandler> script = new ConcurrentLinkedQueue<>();
    private final List<Headers> requests = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private ServiceClient client;

    @BeforeEach
    void start() throws IOException {
        listen(0);
        client = new ServiceClient(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "secret");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aSubmissionWhoseAnswerWasLostIsSentAgainUnderTheSameNames() {
        script.addAll(List.of(HANG_UP, refuse(503, "0"), refuse(429, "0"), ACCEPT, ACCEPT));
        ServiceClient keyed = client.withIdempotencyKey("day");

        keyed.submit(REQUEST);
        keyed.submit(REQUEST);

        assertThat(sent(RequestHeaders.IDEMPOTENCY_KEY)).containsExactly("day", "day", "day", "day", "day#2");
        List<String> submissions = sent(RequestHeaders.SUBMISSION);
        assertThat(submissions.subList(0, 4)).containsOnly(submissions.get(0)).doesNotContain(submissions.get(4));
        assertThat(sent(RequestHeaders.PROTOCOL)).containsOnly(Integer.toString(Protocol.VERSION));
    }

    @ParameterizedTest
    @CsvSource({"429, 3600", "503,", "400, 0"})
    void aRefusalIsThrownAtOnceUnlessTheServiceAsksForAWaitThatFits(int status, String retryAfter) {
        script.addAll(List.of(refuse(status, retryAfter), ACCEPT));

        assertThatThrownBy(() -> client.submit(REQUEST)).hasMessage("Not now");
    }

    @Test
    void aServiceThatNeverAnsweredIsReportedAtOnce() {
        server.stop(0);

        assertThatThrownBy(() -> client.submit(REQUEST)).hasMessageStartingWith("Cannot reach the service");
    }

    @Test
    void aServiceThatHasAnsweredIsWaitedFor() throws Exception {
        script.addAll(List.of(ACCEPT, exchange -> exchange.sendResponseHeaders(502, -1), ACCEPT));
        client.submit(REQUEST);
        int port = server.getAddress().getPort();
        server.stop(0);

        FutureTask<Void> upload =
                new FutureTask<>(() -> client.putArtifact(new Artifact("a".repeat(64)), new byte[9]), null);
        Thread caller = new Thread(upload);
        caller.start();
        while (caller.getState() != Thread.State.TIMED_WAITING && !upload.isDone()) {
            Thread.sleep(1);
        }
        listen(port);

        upload.get();
        assertThat(script).isEmpty();
    }

    @Test
    void anAnalysisThatANewLeaderDoesNotKnowIsAskedForAgain() {
        Analysis analysis = new Analysis(Analysis.Kind.QUERY, List.of());
        script.addAll(List.of(ACCEPT, refuse(404, null), exchange -> send(exchange, 200, analysis)));

        assertThat(client.analyse(REQUEST)).isEqualTo(analysis);
    }

    private void listen(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestHeaders());
            exchange.getRequestBody().readAllBytes();
            script.remove().handle(exchange);
            exchange.close();
        });
        server.start();
    }

    private List<String> sent(String header) {
        return requests.stream().map(headers -> headers.getFirst(header)).toList();
    }

    private static HttpHandler refuse(int status, @Nullable String retryAfter) {
        return exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "application/problem+json");
            if (retryAfter != null) {
                exchange.getResponseHeaders().set("Retry-After", retryAfter);
            }
            send(exchange, status, new Problem("", status, "Not now", ErrorCode.LIMIT_EXCEEDED, Fault.USER, null));
        };
    }

    private static void send(HttpExchange exchange, int status, Object document) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(Json.write(document).getBytes(UTF_8));
    }
}
