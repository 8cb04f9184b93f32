package dev.pintail.e2e.telemetry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pintail.e2e.support.Requirements;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;

/** A real Prometheus, which scrapes one service twice a second and evaluates our alert rules. */
final class Prometheus implements AutoCloseable {
    private static final Pattern LISTENING = Pattern.compile("Listening on\" address=(\\S+)");

    private final HttpClient http = HttpClient.newHttpClient();
    private final Instant started = Instant.now();
    private final Process process;
    private final Path log;

    Prometheus(Path folder, URI service, String token) throws IOException {
        Path config = Files.writeString(folder.resolve("prometheus.yml"), """
                global: {scrape_interval: 500ms, evaluation_interval: 1s}
                rule_files: ['%s']
                scrape_configs:
                  - job_name: pintail
                    authorization: {credentials: '%s'}
                    static_configs: [{targets: ['%s']}]
                """.formatted(
                        Dashboards.FOLDER.resolve("alerts.yaml"), token, service.getAuthority()));
        log = folder.resolve("prometheus.log");
        process = new ProcessBuilder(
                        Requirements.program("prometheus").toString(),
                        "--config.file=" + config,
                        "--storage.tsdb.path=" + folder.resolve("data"),
                        "--web.listen-address=127.0.0.1:0")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    /** Waits until the expression has a value, as a comparison has once it holds. */
    void await(String expression) {
        Awaitility.await(expression)
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !get("query?query=" + encode(expression))
                        .required("result")
                        .isEmpty());
    }

    /** The latest value of an expression that has exactly one series. */
    double value(String expression) throws IOException, InterruptedException {
        return Double.parseDouble(get("query?query=" + encode("scalar(" + expression + ")"))
                .requiredAt("/result/1")
                .asText());
    }

    /** Every number that a graph of the expression would draw, since Prometheus started. */
    List<Double> points(String expression) throws IOException, InterruptedException {
        JsonNode result =
                get("query_range?step=0.5&start=" + started + "&end=" + Instant.now() + "&query=" + encode(expression));
        return result.findValues("values").stream()
                .flatMap(JsonNode::valueStream)
                .map(point -> point.get(1).asText())
                .filter(number -> !number.equals("NaN") && !number.endsWith("Inf"))
                .map(Double::valueOf)
                .toList();
    }

    List<JsonNode> rules() throws IOException, InterruptedException {
        return get("rules").findValues("rules").stream()
                .flatMap(JsonNode::valueStream)
                .toList();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        http.close();
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        String address = LISTENING
                .matcher(Files.readString(log))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create("http://" + address + "/api/v1/" + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() != 200) {
            throw new IOException("Prometheus refused " + path + ": " + response.body());
        }
        return new ObjectMapper().readTree(response.body()).required("data");
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
