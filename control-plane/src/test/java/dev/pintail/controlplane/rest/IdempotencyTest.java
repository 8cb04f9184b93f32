package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.json.Protocol;
import dev.pintail.protocol.json.RequestHeaders;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two services on one home, to which the same submissions come again. */
@Timeout(60)
class IdempotencyTest {
    private static final String KEY = RequestHeaders.IDEMPOTENCY_KEY;
    private static final String SUBMISSION = RequestHeaders.SUBMISSION;

    @AutoClose
    private static TestService first;

    @AutoClose
    private static TestService second;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        first = new TestService(home, TestService.tenants("sales"), Optional.empty());
        second = new TestService(home, TestService.tenants("sales"), Optional.empty());
    }

    @Test
    void aKeyStandsForItsJobUntilThatFailsOrIsCancelled() throws Exception {
        String running = job(first, "wait", KEY, "a");
        assertThat(job(second, "wait", KEY, "a")).isEqualTo(running);
        first.cancel(running);
        first.await(running);
        assertThat(job(second, "wait", KEY, "a")).isNotEqualTo(running);

        String succeeded = job(first, "rows 1", KEY, "b");
        first.await(succeeded);
        assertThat(job(second, "rows 1", KEY, "b")).isEqualTo(succeeded);

        String failed = job(first, "fail", KEY, "c");
        first.await(failed);
        assertThat(job(first, "fail", KEY, "c")).isNotEqualTo(failed);
    }

    @Test
    void aSubmissionThatIsSentAgainNeverRunsItsJobAgain() throws Exception {
        String job = job(first, "wait", KEY, "d", SUBMISSION, "maker");
        assertThat(job(first, "wait", KEY, "d", SUBMISSION, "joiner")).isEqualTo(job);
        first.cancel(job);
        first.await(job);

        assertThat(job(second, "wait", KEY, "d", SUBMISSION, "maker")).isEqualTo(job);
        assertThat(job(second, "wait", KEY, "d", SUBMISSION, "joiner")).isEqualTo(job);
    }

    @Test
    void racingRetriesMakeOneJob() throws Exception {
        List<Callable<String>> retries = IntStream.range(0, 16)
                .<Callable<String>>mapToObj(
                        n -> () -> job(n % 2 == 0 ? first : second, "wait race", KEY, "e", SUBMISSION, "try-" + n / 4))
                .toList();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThat(threads.invokeAll(retries).stream()
                            .map(Future::resultNow)
                            .distinct())
                    .hasSize(1);
        }
        assertThat(Json.read(first.get("/v1/jobs?search=race").body(), JobPage.class)
                        .jobs())
                .hasSize(1);
    }

    @Test
    void aKeyIsForOneRequestOfOneTenant() throws Exception {
        String job = job(first, "rows 1", KEY, "f");
        String reordered =
                "{\"settings\": {\"name\": \"again\"}, \"tables\": {\"b\": \"2\", \"a\": \"1\"}, \"sql\": \"rows 1\"}";
        String stranger = "Bearer " + first.createKey("sales", Role.USER).secret();

        assertThat(location(post(first, reordered, KEY, "f"))).isEqualTo(job);
        assertThat(post(first, request("rows 2"), KEY, "f").body())
                .contains(first.status(job).id(), "different request");
        assertThat(job(first, "rows 2", KEY, "f", "Authorization", stranger)).isNotEqualTo(job);
        assertThat(post(first, request("rows 1"), KEY, "two words").body()).contains("visible ASCII");
    }

    @ParameterizedTest
    @CsvSource({"-1, Upgrade the client", "0, PLANNING", "1, Upgrade the service"})
    void aClientOfAnotherVersionIsToldWhichSideIsBehind(int ahead, String answer) throws Exception {
        String version = Integer.toString(Protocol.VERSION + ahead);

        assertThat(post(first, request("rows 1"), RequestHeaders.PROTOCOL, version)
                        .body())
                .contains(answer);
    }

    private static String job(TestService service, String sql, String... headers) throws Exception {
        return location(post(service, request(sql), headers));
    }

    private static String request(String sql) {
        return "{\"sql\": \"" + sql + "\", \"tables\": {\"a\": \"1\", \"b\": \"2\"}}";
    }

    private static HttpResponse<String> post(TestService service, String body, String... headers) throws Exception {
        HttpRequest.Builder request = service.request("/v1/jobs").header("Content-Type", "application/json");
        for (int index = 0; index < headers.length; index += 2) {
            request.setHeader(headers[index], headers[index + 1]);
        }
        return TestService.send(request.POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private static String location(HttpResponse<String> answer) {
        return answer.headers().firstValue("Location").orElseThrow(() -> new AssertionError(answer.body()));
    }
}
