package dev.pintail.controlplane.telemetry.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.pintail.controlplane.telemetry.export.TraceExport.Outcome;
import dev.pintail.protocol.trace.Span;
import dev.pintail.protocol.trace.Trace;
import dev.pintail.protocol.trace.TraceStart;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class TraceExportTest {
    private static final String ID = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final TraceStart START = new TraceStart(ID, null, null);
    private static final Trace TRACE = new Trace(
            ID,
            List.of(new Span(
                    "00f067aa0ba902b7",
                    null,
                    Span.Kind.TASK,
                    "task 0",
                    "executor-1",
                    Instant.EPOCH,
                    Instant.EPOCH,
                    Map.of(),
                    null)),
            0);

    private final Vertx vertx = Vertx.vertx();
    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Map<String, String> environment = new HashMap<>();

    @AfterEach
    void stop() {
        vertx.close().toCompletionStage().toCompletableFuture().join();
    }

    @Test
    void nothingIsExportedUnlessAskedFor() {
        assertThat(OtlpSettings.from(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", " ", "OTEL_SERVICE_NAME", "a")))
                .isEmpty();
        String endpoint = "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT";
        assertThat(OtlpSettings.from(Map.of(endpoint, "x"))).isPresent();
        assertThat(OtlpSettings.from(Map.of(endpoint, "x", "OTEL_SDK_DISABLED", "TRUE")))
                .isEmpty();
        assertThat(OtlpSettings.from(Map.of(endpoint, "x", "OTEL_TRACES_EXPORTER", "none")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"http/protobuf, /v1/traces", "grpc, /opentelemetry.proto.collector.trace.v1.TraceService/Export"})
    void obeysTheStandardVariables(String protocol, String path) throws InterruptedException {
        listen(request -> request.response()
                .setChunked(true)
                .putTrailer("grpc-status", "0")
                .end(Buffer.buffer(new byte[5])));
        environment.put("OTEL_EXPORTER_OTLP_PROTOCOL", protocol);
        environment.put("OTEL_EXPORTER_OTLP_HEADERS", "authorization=Basic%20abc");
        environment.put("OTEL_SERVICE_NAME", "etl");
        environment.put("OTEL_PROPAGATORS", "b3");

        start().export(START, () -> TRACE);

        assertThat(outcomes.take()).isEqualTo(Outcome.SENT);
        assertThat(requests)
                .singleElement()
                .asString()
                .startsWith(path + " Basic abc")
                .contains("etl-executor", "task 0");
    }

    @ParameterizedTest
    @CsvSource({
        "parentbased_always_on, false, UNSAMPLED",
        "parentbased_always_off, true, SENT",
        "always_on, false, SENT",
        "always_off, true, UNSAMPLED"
    })
    void asksTheSampler(String sampler, boolean parentSampled, Outcome expected) throws InterruptedException {
        listen(request -> request.response().end());
        environment.put("OTEL_TRACES_SAMPLER", sampler);

        start().export(
                        new TraceStart(ID, new TraceStart.Parent("1".repeat(16), parentSampled, null), null),
                        () -> TRACE);

        assertThat(outcomes.take()).isEqualTo(expected);
        assertThat(requests).hasSize(expected == Outcome.SENT ? 1 : 0);
    }

    @Test
    void aRefusalIsExplainedByItsStatus() {
        listen(request -> request.response().setStatusCode(401).end());
        OtlpSettings settings = OtlpSettings.from(environment).orElseThrow();

        assertThat(settings.explain(catchThrowable(() -> new Collector(settings).send(START, TRACE))))
                .contains("401");
    }

    @Test
    void triesAgainAfterARefusal() throws InterruptedException {
        listen(request -> request.response()
                .setStatusCode(requests.size() == 1 ? 503 : 200)
                .end());

        start().export(START, () -> TRACE);

        assertThat(outcomes.take()).isEqualTo(Outcome.SENT);
        assertThat(requests).hasSize(2);
    }

    @Test
    void aCollectorThatNeverAnswersHoldsUpNeitherJobsNorTheExit() throws InterruptedException {
        listen(_ -> {});
        environment.put("OTEL_EXPORTER_OTLP_TIMEOUT", "600000");
        TraceExport export = start();

        for (int job = 0; job < 2 * TraceExport.MOST_WAITING; job++) {
            export.export(START, () -> TRACE);
        }
        export.flush(Duration.ofMillis(10));

        assertThat(outcomes).containsOnly(Outcome.DROPPED).hasSizeGreaterThanOrEqualTo(TraceExport.MOST_WAITING - 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OTEL_EXPORTER_OTLP_HEADERS  | a=b,Bearer hunter2
            OTEL_EXPORTER_OTLP_HEADERS  | a=b,key=hunter2%zz
            OTEL_EXPORTER_OTLP_HEADERS  | a=b,key=hunter2%0A1
            OTEL_EXPORTER_OTLP_ENDPOINT | ftp://me:hunter2@127.0.0.1
            OTEL_EXPORTER_OTLP_ENDPOINT | me:hunter2@127.0.0.1
            """)
    void aWrongSettingIsNamedAndNotQuoted(String name, String value) {
        listen(request -> request.response().end());
        environment.put(name, value);
        OtlpSettings settings = OtlpSettings.from(environment).orElseThrow();

        Throwable failure = catchThrowable(() -> new Collector(settings).send(START, TRACE));

        assertThat(settings.explain(failure))
                .containsIgnoringCase(name.substring(name.lastIndexOf('_') + 1))
                .doesNotContain("hunter2");
    }

    private TraceExport start() {
        return new TraceExport(OtlpSettings.from(environment).orElseThrow(), outcomes::add);
    }

    private void listen(Consumer<HttpServerRequest> answer) {
        int port = vertx.createHttpServer()
                .requestHandler(request -> request.bodyHandler(body -> {
                    requests.add(request.path() + " " + request.getHeader("authorization") + " " + body);
                    answer.accept(request);
                }))
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
        environment.put("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:" + port);
    }
}
