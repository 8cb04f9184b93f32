package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Walks the routers' own tables, so a new route is held to all of this without being listed here. */
@Timeout(60)
class EveryRouteTest {
    private static final Set<String> FOR_ADMINS = Set.of(
            "GET /v1/cluster",
            "GET /v1/cluster/history",
            "POST /v1/cluster/executors/{id}/drain",
            "GET /v1/keys",
            "POST /v1/keys",
            "POST /v1/keys/{id}/revoke",
            "GET /v1/audit",
            "GET /metrics");

    private static final Pattern PARAMETER = Pattern.compile("\\{\\w+}");
    private static final String OWNER = "sales";
    private static final String CONTENT = "the jar of sales";

    @AutoClose
    private static TestService service;

    private static TestCaller owner;
    private static TestCaller stranger;

    /** By the part of a route's path that comes before its parameter. */
    private static Map<String, Holding> holdings;

    /** Ids of the owner's, and one of the same form that is no one's. */
    private record Holding(List<String> ids, String unknown) {}

    private record Route(String method, String template) {
        static Route of(String text) {
            String[] parts = text.split(" ", 2);
            return new Route(parts[0].toUpperCase(Locale.ROOT), parts[1]);
        }

        Holding holding() {
            if (!PARAMETER.matcher(template).find()) {
                return new Holding(List.of(), "unused");
            }
            String prefix = template.substring(0, template.indexOf('{'));
            return Objects.requireNonNull(holdings.get(prefix), "Give the owner something under " + prefix);
        }

        HttpResponse<String> ask(TestCaller caller, String id) throws Exception {
            return caller.call(method, PARAMETER.matcher(template).replaceAll(id));
        }

        @Override
        public String toString() {
            return method + " " + template;
        }
    }

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        service = new TestService(home, TestService.tenants(OWNER, "research"), Optional.empty());
        NewKey key = service.createKey(OWNER, Role.USER);
        owner = service.bearing(key.secret());
        stranger = service.userOf("research");

        String ended = owner.await(owner.submit("rows 1 of sales"));
        String running = owner.submit("wait for sales");
        service.driver.waiting.acquire();
        String analysis = owner.post("/v1/analyses?wait=0", Map.of("sql", "wait"))
                .headers()
                .firstValue("Location")
                .orElseThrow();
        String artifact =
                Hashing.sha256().hashString(CONTENT, StandardCharsets.UTF_8).toString();
        owner.put("/v1/artifacts/" + artifact, CONTENT);
        String session = UUID.randomUUID().toString();
        owner.call("PUT", "/v1/sessions/" + session);
        owner.put("/v1/secrets/warehouse", CONTENT);
        service.cluster.start("executor-7", 1, service.clock.instant());

        holdings = Map.of(
                "/v1/jobs/",
                new Holding(List.of(ended, running), "20300101-000000000000"),
                "/v1/analyses/",
                new Holding(
                        List.of(analysis.substring("/v1/analyses/".length())),
                        UUID.randomUUID().toString()),
                "/v1/artifacts/",
                new Holding(List.of(artifact), "0".repeat(64)),
                "/v1/sessions/",
                new Holding(List.of(session), UUID.randomUUID().toString()),
                "/v1/secrets/",
                new Holding(List.of("warehouse"), "unknown"),
                "/v1/keys/",
                new Holding(List.of(key.key().id()), "0".repeat(12)),
                "/v1/cluster/executors/",
                new Holding(List.of("executor-7"), "executor-8"));
    }

    @Test
    void eachRefusesWhoeverHasNoGoodCredential() throws Exception {
        NewKey key = service.createKey(OWNER, Role.ADMIN);
        TestCaller revoked = service.bearing(key.secret());
        TestCaller revokedSignIn = revoked.signIn();
        service.call("POST", "/v1/keys/" + key.key().id() + "/revoke");
        TestCaller anonymous = new TestCaller(service.url, Map.of());
        String token = service.token.secret();
        List<TestCaller> callers = List.of(
                anonymous,
                revoked,
                revokedSignIn,
                service.bearing(key.secret().replaceFirst(".$", "x")),
                service.bearing(token.substring(1)),
                anonymous.with("Authorization", "Bearer"),
                anonymous.with("Authorization", "Basic " + token));

        for (Route route : Stream.concat(routes().stream(), Stream.of(Route.of("GET /v2"), Route.of("DELETE /v1/jobs")))
                .toList()) {
            String id = route.holding().ids().stream().findFirst().orElse("");
            for (TestCaller caller : callers) {
                HttpResponse<String> answer = route.ask(caller, id);
                assertThat(answer.statusCode()).as("%s with %s", route, caller).isEqualTo(401);
                assertThat(answer.headers().firstValue("WWW-Authenticate")).contains("Bearer");
            }
        }
    }

    @Test
    void eachAnswersAnotherTenantAsIfTheOwnerHadNothing() throws Exception {
        List<String> marks = Stream.concat(
                        Stream.of(OWNER), holdings.values().stream().flatMap(holding -> holding.ids().stream()))
                .toList();
        for (Route route : routes()) {
            Holding holding = route.holding();
            String ofNothing = seen(route, stranger, holding.unknown());
            assertThat(ofNothing)
                    .as("%s", route)
                    .doesNotStartWith("401")
                    .doesNotStartWith("5")
                    .doesNotContain(marks);
            for (String id : holding.ids()) {
                assertThat(seen(route, stranger, id)).as("%s of %s", route, id).isEqualTo(ofNothing);
            }
        }

        List<String> jobs = holdings.get("/v1/jobs/").ids();
        assertThat(owner.get("/v1/jobs/" + jobs.getFirst() + "/result").body())
                .isNotEmpty()
                .doesNotContain("NOT_FOUND");
        assertThat(owner.get("/v1/jobs/" + jobs.getLast(), JobStatus.class).state())
                .isEqualTo(JobState.RUNNING);
        assertThat(service.cluster.status().executors()).hasSize(1);
    }

    /** Without this, routes that showed nothing to anyone would pass. */
    @Test
    void theOwnerSeesWhatTheStrangerDoesNot() throws Exception {
        for (Route route : routes()) {
            boolean reads = Set.of("GET", "HEAD").contains(route.method());
            if (reads && !route.holding().ids().isEmpty()) {
                Route brief = new Route(route.method(), route.template() + "?wait=0");
                assertThat(brief.ask(owner, route.holding().ids().getFirst()).statusCode())
                        .as("%s", route)
                        .isBetween(200, 299);
            }
        }
        assertThat(owner.get("/v1/jobs").body())
                .contains(holdings.get("/v1/jobs/").ids());
    }

    @Test
    void exactlyTheAdminsRoutesRefuseAUser() throws Exception {
        TestCaller admin =
                service.bearing(service.createKey("research", Role.ADMIN).secret());
        Set<String> refusing = new HashSet<>();
        for (Route route : routes()) {
            String id = route.holding().unknown();
            if (route.ask(stranger, id).statusCode() == 403) {
                refusing.add(route.toString());
            }
            assertThat(route.ask(admin, id).statusCode()).as("%s", route).isNotIn(401, 403);
        }
        assertThat(refusing).containsExactlyInAnyOrderElementsOf(FOR_ADMINS);
    }

    @Test
    void theScrapersTokenOpensOnlyTheMetrics() throws Exception {
        TestCaller scraper = service.bearing(service.scraperToken.secret());
        for (Route route : routes()) {
            assertThat(route.ask(scraper, route.holding().unknown()).statusCode())
                    .as("%s", route)
                    .isEqualTo(route.template().equals(Api.METRICS) ? 200 : 401);
        }
        assertThat(scraper.get(Api.METRICS).body())
                .contains(
                        "pintail_jobs_submitted_total{tenant=\"sales\"} 2.0",
                        "pintail_jobs_submitted_total{tenant=\"research\"} 0.0")
                .contains("pintail_jobs_unfinished{state=\"running\",tenant=\"sales\"} 1.0");
    }

    private static List<Route> routes() {
        return Stream.of(service.router, service.metrics)
                .flatMap(router -> OpenApiTest.routes(router).stream())
                .sorted()
                .map(Route::of)
                .toList();
    }

    /** The answer, with the id that was asked for taken out. */
    private static String seen(Route route, TestCaller caller, String id) throws Exception {
        HttpResponse<String> answer = route.ask(caller, id);
        return answer.statusCode() + " " + answer.headers().map().keySet() + " "
                + answer.body().replace(id, "ID");
    }
}
