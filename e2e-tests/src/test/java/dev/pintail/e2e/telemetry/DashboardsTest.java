package dev.pintail.e2e.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pintail.e2e.product.OtlpReceiver;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.Area;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.Job;
import dev.pintail.sdk.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Runs every expression of the dashboards and the alerts on a Prometheus that has watched a service at work. */
@EndToEnd
@Tag("prometheus")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class DashboardsTest {
    private static final String METRICS_TOKEN = "for-scrapers";

    /** These show trouble that a healthy service does not have, so their data is all zeros. */
    private static final Set<String> QUIET_PANELS =
            Set.of("Executors delayed", "Failed requests each minute", "Spill", "Spilled");

    private final Testbed testbed;

    @AutoClose
    private OtlpReceiver receiver;

    @AutoClose
    private Server server;

    @AutoClose
    private Prometheus prometheus;

    DashboardsTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @BeforeAll
    void watchSomeJobs() throws IOException {
        Requirements.program("prometheus");
        receiver = new OtlpReceiver();
        server = Server.start(testbed.embedded()
                .with(S3Area.environment())
                .with(receiver.environment())
                .with("PINTAIL_METRICS_TOKEN", METRICS_TOKEN));
        prometheus = new Prometheus(testbed.folder(), server.url(), METRICS_TOKEN);
        prometheus.await("up == 1");
        Area bucket = testbed.area(Place.S3);
        try (Session session = server.connect(Session.builder().executors(2))) {
            session.range(1_000_000).repartition(4).write().parquet(bucket.path("numbers"));
            session.read().parquet(bucket.path("numbers")).distinct().count();
            assertThatThrownBy(
                            () -> session.range(4).selectExpr("1 div (id - 2)").collect())
                    .isInstanceOf(PintailException.class);
            loseAnExecutorInMidJob(session);
        }
        prometheus.await("pintail_traces_total{outcome='sent'} == 4");
    }

    @Test
    void everyPanelHasData() throws Exception {
        Map<String, List<Double>> panels = new TreeMap<>();
        for (Dashboards.PanelQuery query : Dashboards.queries("prometheus")) {
            List<Double> points = prometheus.points(query.text()
                    .replace("$job", "pintail")
                    .replace("$__rate_interval", "10s")
                    .replace("$__range", "1h"));
            assertThat(points).as(query.text()).isNotEmpty();
            panels.computeIfAbsent(query.panel(), _ -> new ArrayList<>()).addAll(points);
        }
        assertThat(panels.keySet())
                .containsAll(QUIET_PANELS)
                .filteredOn(panel -> panels.get(panel).stream().allMatch(point -> point == 0))
                .isSubsetOf(QUIET_PANELS);
    }

    @Test
    void everyAlertRunsOnSeriesThatExist() throws Exception {
        List<JsonNode> rules = prometheus.rules();
        assertThat(rules).isNotEmpty();
        for (JsonNode rule : rules) {
            String measured = rule.get("query").asText().replaceFirst(" (>|==) [\\d.]+$", "");
            assertThat(prometheus.points(measured)).as(measured).isNotEmpty();
            assertThat(rule.get("health").asText()).as(measured).isEqualTo("ok");
            assertThat(rule.get("state").asText()).as(measured).isNotEqualTo("firing");
        }
    }

    @Test
    void theCountersAgreeWithTheJobs() throws Exception {
        List<JobStatus> jobs = server.jobs().client().list(100, null).jobs();

        assertThat(prometheus.value("pintail_jobs_submitted_total")).isEqualTo(jobs.size());
        assertThat(prometheus.value("pintail_jobs_ended_total{outcome='succeeded'}"))
                .isEqualTo(3);
        assertThat(prometheus.value("pintail_jobs_ended_total{outcome='user_error'}"))
                .isEqualTo(1);
        assertThat(prometheus.value("pintail_scaling_decisions_total{action='lost'}"))
                .isEqualTo(1);
        assertThat(prometheus.value("pintail_storage_read_bytes_total"))
                .isEqualTo(jobs.stream()
                        .mapToLong(job -> job.metrics().storageBytes().bytes())
                        .sum());
        assertThat(prometheus.value("pintail_task_core_seconds_total"))
                .isCloseTo(
                        jobs.stream()
                                .mapToDouble(job -> job.cost().coreSeconds())
                                .sum(),
                        within(0.01));
    }

    /** Holds a job after its shuffle, so that the gauges have something to show, and then kills one of its executors. */
    private void loseAnExecutorInMidJob(Session session) throws IOException {
        String gate = testbed.folder().resolve("gate").toString();
        session.udf().register("held", (Long id) -> {
            while (!Files.exists(Path.of(gate))) {
                Thread.sleep(50);
            }
            return id;
        });
        Job job = session.range(100).repartition(8).selectExpr("held(id)").submit();
        prometheus.await("pintail_shuffle_held_bytes > 0 and pintail_tasks_running > 0 and pintail_tasks_waiting > 0");
        server.invocation().executors().getFirst().destroyForcibly();
        prometheus.await("pintail_scaling_decisions_total{action='lost'} > 0");
        Files.createFile(Path.of(gate));
        job.await();
    }
}
