package dev.pintail.e2e.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.OtlpReceiver;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.trace.Span;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.client.ServiceClient;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What an OTLP receiver gets from a real service and its executors, and what the service logs meanwhile. */
@EndToEnd
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TracesTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String OUTER_SPAN = "00f067aa0ba902b7";
    private static final Map<String, String> SECRETS = Map.of(
            "PINTAIL_TOKEN", "secret-of-the-api",
            "PINTAIL_METRICS_TOKEN", "secret-of-the-scraper",
            "OTEL_EXPORTER_OTLP_HEADERS", "Authorization=secret-of-the-collector");

    private final Testbed testbed;

    @AutoClose
    private final OtlpReceiver receiver = new OtlpReceiver();

    @AutoClose
    private final Server server;

    @AutoClose
    private final Session session;

    private final ServiceClient client;

    TracesTest(Testbed testbed) throws IOException {
        this.testbed = testbed;
        server = Server.start(testbed.embedded()
                .with(S3Area.environment())
                .with(receiver.environment())
                .with(SECRETS)
                .with("OTEL_RESOURCE_ATTRIBUTES", "deployment.environment.name=test")
                .with("PINTAIL_LOG_LEVEL", "debug"));
        session = server.connect(Session.builder().executors(2));
        client = server.jobs().client();
    }

    @AfterEach
    void noSecretIsLoggedOrExported() {
        List<String> secrets = List.of(
                "secret-of-the",
                S3Area.environment().get("AWS_SECRET_ACCESS_KEY"),
                S3Area.environment().get("AWS_ACCESS_KEY_ID"));
        assertThat(server.invocation().written()).doesNotContain(secrets);
        assertThat(receiver.requests()).allSatisfy(request -> {
            assertThat(request.authorization()).isEqualTo("secret-of-the-collector");
            assertThat(ReceivedSpan.parse(request).toString()).doesNotContain(secrets);
        });
    }

    @Test
    void oneConnectedTraceCrossesTheSdkTheControlPlaneAndTwoExecutors() throws IOException {
        Area bucket = testbed.area(Place.S3);
        session.range(100_000).repartition(4).write().parquet(bucket.path("numbers"));
        DataFrame counts = session.read()
                .parquet(bucket.path("numbers"))
                .selectExpr("id % 1000 AS k")
                .groupBy("k")
                .count();

        int line = new Throwable().getStackTrace()[0].getLineNumber() + 1;
        counts.write().parquet(bucket.path("counts"));

        JobStatus job = newestJob();
        List<ReceivedSpan> spans = awaitJobs(job.trace().id(), 1);
        ReceivedSpan call = root(spans);
        assertThat(call.parent()).isEmpty();
        assertThat(call.name()).isEqualTo("DataFrameWriter.parquet");
        assertThat(call.service()).isEqualTo("pintail-client");
        assertThat(call.attributes())
                .containsEntry("code.file.path", "TracesTest.java")
                .containsEntry("code.line.number", Integer.toString(line));
        assertThat(spans)
                .filteredOn(span -> span.service().equals("pintail"))
                .map(ReceivedSpan::kind)
                .contains("job", "planning", "queue", "stage", "commit");
        assertThat(spans)
                .filteredOn(span -> span.kind().equals("request"))
                .anyMatch(span -> span.name().equals("S3 GetObject"))
                .anyMatch(span -> span.name().equals("S3 PutObject"))
                .anyMatch(span -> span.name().equals("Flight fetch"));
        assertThat(spans.stream()
                        .filter(span ->
                                span.kind().equals("task") && span.service().equals("pintail-executor"))
                        .map(span -> span.resource().get("service.instance.id"))
                        .distinct())
                .hasSize(2);
        assertThat(spans).allSatisfy(span -> {
            assertThat(span.resource()).containsEntry("deployment.environment.name", "test");
            assertThat(span.span().getEndTimeUnixNano())
                    .isGreaterThanOrEqualTo(span.span().getStartTimeUnixNano());
        });
        assertThat(client.trace(job.id()).spans())
                .map(Span::id)
                .containsExactlyInAnyOrderElementsOf(
                        spans.stream().map(ReceivedSpan::id).toList());
        assertTheDashboardFindsSpans();
    }

    @Test
    void aFailedJobJoinsTheCallersSpanAndIsLoggedWithItsIds() {
        TraceState state = TraceState.builder().put("vendor", "value").build();
        SpanContext outer = SpanContext.create(TRACE, OUTER_SPAN, TraceFlags.getSampled(), state);

        try (Scope _ = io.opentelemetry.api.trace.Span.wrap(outer).makeCurrent()) {
            assertThatThrownBy(
                            () -> session.range(4).selectExpr("1 div (id - 2)").collect())
                    .isInstanceOf(PintailException.class);
        }

        List<ReceivedSpan> spans = awaitJobs(TRACE, 1);
        assertThat(root(spans).parent()).isEqualTo(OUTER_SPAN);
        assertThat(root(spans).span().getTraceState()).isEqualTo("vendor=value");
        assertThat(spans)
                .filteredOn(span -> "DIVIDE_BY_ZERO".equals(span.attributes().get("error.type")))
                .map(ReceivedSpan::kind)
                .containsExactlyInAnyOrder("call", "job", "task");
        String id = newestJob().id();
        server.invocation()
                .awaitUntil(
                        "the job's end was logged",
                        () -> server.invocation().written().contains("trace=" + TRACE + " job=" + id + " Ended"));
        assertThat(server.invocation().written())
                .containsPattern("trace=" + TRACE + " job=" + id + " task=" + id + "\\S+ Ended on .*DIVIDE_BY_ZERO");
    }

    @Test
    void aDetachedProgramsJobsAreInItsTrace() throws IOException {
        Pintail command = server.command(testbed.folder());
        Files.writeString(command.folder().resolve("Twice.java"), """
                void main() {
                    try (var session = dev.pintail.sdk.Session.builder().executors(2).create()) {
                        session.range(1).collect();
                        session.range(2).collect();
                    }
                }
                """);

        JobStatus program = client.await(
                command.run("run", "--detach", "Twice.java").output().strip());

        assertThat(program.failure()).isNull();
        List<ReceivedSpan> spans = awaitJobs(program.trace().id(), 3);
        ReceivedSpan top = root(spans);
        assertThat(top.attributes()).containsEntry("pintail.job.id", program.id());
        assertThat(spans)
                .filteredOn(span -> span.kind().equals("call") && span.parent().equals(top.id()))
                .map(span -> span.attributes().get("code.line.number"))
                .containsExactlyInAnyOrder("3", "4");
        assertThat(client.trace(program.id()).spans())
                .filteredOn(span -> span.kind() == Span.Kind.JOB)
                .hasSize(3);
    }

    @Test
    void anEmbeddedServiceJoinsTheVariablesTraceAndFlushesBeforeItExits() {
        String trace = "1".repeat(32);

        Exit exit = testbed.embedded()
                .with(receiver.environment())
                .with(SECRETS)
                .with("TRACEPARENT", "00-" + trace + "-" + OUTER_SPAN + "-01")
                .run("sql", "--format", "csv", "SELECT 1 AS one");

        assertThat(exit.lines()).containsExactly("one", "1");
        List<ReceivedSpan> spans = ReceivedSpan.of(receiver, trace);
        assertThat(root(spans).parent()).isEqualTo(OUTER_SPAN);
        assertThat(spans).map(ReceivedSpan::kind).contains("executor_start", "task");
    }

    /** There is no Tempo to run its searches, so this checks that they name what spans have. */
    private void assertTheDashboardFindsSpans() throws IOException {
        List<ReceivedSpan> spans = ReceivedSpan.all(receiver);
        assertThat(Dashboards.queries("tempo")).isNotEmpty().allSatisfy(query -> {
            List<String> attributes = groups("span\\.([\\w.]+)", query.text());
            assertThat(spans)
                    .as(query.panel())
                    .anyMatch(span ->
                            groups("pintail\\.kind = \"(\\w+)\"", query.text()).contains(span.kind())
                                    && span.attributes().keySet().containsAll(attributes));
        });
    }

    private static List<String> groups(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private JobStatus newestJob() {
        return client.list(1, null).jobs().getFirst();
    }

    private List<ReceivedSpan> awaitJobs(String trace, int jobs) {
        return Awaitility.await("the spans of trace " + trace)
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> ReceivedSpan.of(receiver, trace),
                        spans -> spans.stream()
                                        .filter(span -> span.kind().equals("job"))
                                        .count()
                                == jobs);
    }

    /** Fails unless every span has an id of its own and descends from the one that is returned. */
    private static ReceivedSpan root(List<ReceivedSpan> spans) {
        List<String> ids = spans.stream().map(ReceivedSpan::id).toList();
        List<ReceivedSpan> roots =
                spans.stream().filter(span -> !ids.contains(span.parent())).toList();
        assertThat(ids).doesNotHaveDuplicates();
        assertThat(roots).hasSize(1);
        assertThat(size(roots.getFirst(), spans)).isEqualTo(spans.size());
        return roots.getFirst();
    }

    private static int size(ReceivedSpan top, List<ReceivedSpan> spans) {
        return 1
                + spans.stream()
                        .filter(span -> span.parent().equals(top.id()))
                        .mapToInt(span -> size(span, spans))
                        .sum();
    }
}
