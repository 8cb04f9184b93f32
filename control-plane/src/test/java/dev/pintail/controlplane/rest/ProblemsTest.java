package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.pintail.protocol.job.Problem;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(60)
class ProblemsTest {
    @AutoClose
    private static TestService service;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v2/jobs                        | 404 | There is nothing at /v2/jobs
            /v1/jobs/20300101-000000000000  | 404 | There is no job
            /v1/jobs/%00/events             | 404 | There is no job
            /v1/jobs?before=x               | 404 | There is no job 'x'
            /v1/jobs?parent=x               | 404 | There is no job 'x'
            /v1/jobs?limit=0                | 400 | from 1 to 1000
            /v1/jobs?limit=99999999999      | 400 | from 1 to 1000
            /v1/jobs/x/cancel               | 405 | takes POST, not GET
            """)
    void refusesAUrl(String path, int status, String message) throws Exception {
        assertProblem(service.get(path), status, message);
    }

    @Test
    void refusesABodyOfAnotherTypeOrOverTheLimit() throws Exception {
        assertProblem(
                TestService.send(service.request("/v1/jobs").POST(BodyPublishers.ofString("{}"))), 415, "Content-Type");
        assertProblem(service.post("/v1/jobs", " ".repeat((int) Api.LARGEST_BODY.bytes() + 1)), 413, "16.0 MiB");
    }

    static Stream<Arguments> badRequests() {
        return Stream.of(
                arguments("", "must be a JSON object"),
                arguments("null", "must be a JSON object"),
                arguments("{'sql': 'a'} {}", "more after"),
                arguments("{'sql': \n x}", "not valid JSON at line 2"),
                arguments("{'sql': 'a', 'sql': 'b'}", "Duplicate field 'sql'"),
                arguments("{}", "exactly one of 'sql', 'dag' and 'program'"),
                arguments("{'program': {'classPath': ['../token'], 'mainClass': 'A'}}", "64 lower-case hex digits"),
                arguments(
                        dag("{'kind': 'read', 'source': {'path': '../token', 'format': 'uploaded'}}"),
                        "64 lower-case hex digits"),
                arguments(
                        "{'dag': {'version': 1, 'sinks': [{'kind': 'keep', 'input': 1, 'session': 's'}]}}",
                        "must be a UUID"),
                arguments("{'sql': 'a', 'settings': {'parent': 'p'}}", "not a program that is running"),
                arguments("{'sql': []}", "'sql' must be a string"),
                arguments("{'sql': 'a', 'table': {}}", "'table' is not a known field"),
                arguments("{'sql': 'a', 'tables': {'t': null}}", "'tables.t' is missing or null"),
                arguments("{'sql': 'a', 'definitions': 'b'}", "'definitions' must be an array"),
                arguments("{'sql': 'a', 'settings': {'executors': 0}}", "at least one executor"),
                arguments(
                        "{'sql': 'a', 'settings': {'executors': 1.5}}", "'settings.executors' must be a whole number"),
                arguments(
                        "{'sql': 'a', 'settings': {'executors': 99999999999}}", "'settings.executors' is out of range"),
                arguments("{'sql': 'a', 'settings': {'timeout': '5m'}}", "'settings.timeout' must be an ISO 8601"),
                arguments("{'sql': 'a', 'settings': {'name': '" + "n".repeat(257) + "'}}", "at most 256"),
                arguments("{'dag': {}}", "'dag.version' is missing or null"),
                arguments("{'dag': {'version': 1, 'nodes': [null]}}", "'dag.nodes[0]' is missing or null"),
                arguments(dag("null"), "'dag.nodes[0].operator' is missing or null"),
                arguments(dag("{'input': 1}"), "whose 'kind' is one of aggregate, alias, "),
                arguments(dag("{'kind': 'Filter'}"), "whose 'kind' is one of aggregate, alias, "),
                arguments(dag("{'kind': 'sql', 'text': '', 'parameters': {'p': 1}}"), "parameters.p' is not valid"),
                arguments(dag("{'kind': 'distinct'}"), "'dag.nodes[0].operator.input' is missing or null"),
                arguments(dag("{'kind': 'filter', 'input': 1}"), "operator.condition' is missing or null"),
                arguments(dag("{'kind': 'values', 'rows': [[null]]}"), "operator.rows[0][0]' is missing or null"),
                arguments(dag("{'kind': 'join', 'left': 1, 'right': 1, 'type': 'outer'}"), "one of ANTI, FULL"),
                arguments(filter("{'kind': 'literal', 'type': 'integr'}"), "'integr' is not a type"),
                arguments(filter("{'kind': 'call', 'function': 'f', 'arguments': [".repeat(1100)), "nested over 2000"),
                arguments("{'definitions': [" + "1,".repeat(2_000_000), "over 2000000 names, values and brackets"),
                arguments("{'sql': " + "1".repeat(2000) + "}", "a number of over 1000"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badRequests")
    void saysWhatIsWrongWithARequest(String json, String message) throws Exception {
        assertProblem(service.post("/v1/jobs", json.replace('\'', '"')), 400, message);
    }

    @Test
    void answersAMistakeInAnAnalysisWithItsOrigin() throws Exception {
        HttpResponse<String> response = service.post("/v1/analyses", "{\"sql\": \"fail\"}");

        assertProblem(response, 400, "No x");
        assertThat(Json.read(response.body(), Problem.class).toFailure()).isEqualTo(FakeDriver.NO_COLUMN);
        assertProblem(service.post("/v1/analyses", "{\"sql\": \"overflow\"}"), 400, "nested too deeply");
    }

    @Test
    void acceptsADagThatIsNestedToTheLimit() throws Exception {
        int levels = Json.MAX_DEPTH - 6;
        // With the tags last, as a client that sorts its keys writes them.
        String condition = "{'expression': ".repeat(levels) + "{'kind': 'star'}"
                + ", 'name': 'n', 'kind': 'named'}".repeat(levels);

        assertThat(service.post("/v1/jobs", filter(condition).replace('\'', '"'))
                        .statusCode())
                .isEqualTo(202);
    }

    private static String filter(String condition) {
        return dag("{'kind': 'filter', 'input': 1, 'condition': " + condition + "}");
    }

    private static String dag(String operator) {
        return "{'dag': {'version': 1, 'nodes': [{'id': 1, 'operator': " + operator + "}]}}";
    }

    private static void assertProblem(HttpResponse<String> response, int status, String message) {
        assertThat(response.headers().firstValue("Content-Type")).contains("application/problem+json");
        Problem problem = Json.read(response.body(), Problem.class);
        assertThat(problem.detail()).contains(message).doesNotContain("dev.pintail", "java.", "jackson", "\n");
        assertThat(response.statusCode()).isEqualTo(status).isEqualTo(problem.status());
    }
}
