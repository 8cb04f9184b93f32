package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.pintail.protocol.access.ApiKey;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.job.JobPage;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class KeysTest {
    @TempDir
    private static Path home;

    @AutoClose
    private static TestService service;

    private static TestCaller admin;

    @BeforeAll
    static void start() throws IOException {
        service = new TestService(home, TestService.tenants("sales"), Optional.empty());
        admin = service.bearing(service.token.secret());
    }

    @Test
    void aKeyIsShownOnceAndNoSecretIsStored() throws Exception {
        NewKey key = service.createKey("sales", Role.USER);
        TestCaller user = service.bearing(key.secret());
        TestCaller browser = user.signIn();
        String name = "key:" + key.key().id() + " (test)";

        assertThat(browser.get("/v1/identity", Identity.class))
                .extracting(Identity::name, Identity::tenant, Identity::role)
                .containsExactly(name, "sales", Role.USER);
        assertThat(user.get("/v1/jobs/" + user.submit("rows 1"), JobStatus.class)
                        .submitter()
                        .identity())
                .isEqualTo(name);
        assertThat(user.get("/v1/jobs?search=" + key.key().id(), JobPage.class).jobs())
                .hasSize(1);
        assertThat(admin.get("/v1/keys", ApiKey[].class)).contains(key.key());

        String stored = Files.readString(home.resolve("pintail.db"), StandardCharsets.ISO_8859_1)
                + Files.readString(home.resolve("pintail.db-wal"), StandardCharsets.ISO_8859_1);
        assertThat(stored
                        + admin.get("/v1/keys").body()
                        + admin.get("/v1/audit").body())
                .contains(key.key().id())
                .doesNotContain(
                        key.secret().substring(key.secret().lastIndexOf('_')),
                        browser.headers().get("Pintail-Key"),
                        browser.headers().get("Cookie").replaceFirst(".*=", ""),
                        service.token.secret());
    }

    @Test
    void aRevocationEndsAllThatWasMadeWithTheKey() throws Exception {
        NewKey key = service.createKey("sales", Role.USER);
        TestCaller user = service.bearing(key.secret());
        TestCaller browser = user.signIn();
        String result = "/v1/jobs/" + user.await(user.submit("rows 1")) + "/result";
        String link =
                result + "?ticket=" + browser.call("POST", result + "/ticket").body();
        String running = "/v1/jobs/" + user.submit("wait");
        Stream<JobStatus> events = TestService.follow(browser.request(running + "/events"));

        assertThat(revoke(key).statusCode()).isEqualTo(200);

        assertThat(user.get("/v1/jobs").body()).contains("has been revoked");
        assertThat(browser.get("/v1/jobs").body()).contains("has been revoked");
        assertThat(new TestCaller(service.url, Map.of()).get(link).body()).contains("has been revoked");
        assertThatThrownBy(events::toList).isInstanceOf(UncheckedIOException.class);
        assertThat(service.cancel(running).failure().message()).isEqualTo("The job was cancelled");
    }

    @Test
    void aRequestThatWasLetInBeforeTheRevocationCannotFinishAfterIt() throws Exception {
        NewKey key = service.createKey("sales", Role.ADMIN);
        String body = Json.write(new KeyRequest("way back in", "sales", Role.ADMIN, null));
        try (Socket socket = new Socket(service.url.getHost(), service.url.getPort())) {
            PrintStream request = new PrintStream(socket.getOutputStream(), true, StandardCharsets.UTF_8);
            BufferedReader answer =
                    new BufferedReader(new InputStreamReader(socket.getInputStream(), StandardCharsets.UTF_8));
            request.print(
                    "POST /v1/keys HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\nExpect: 100-continue\r\n"
                            + "Authorization: Bearer " + key.secret() + "\r\nContent-Length: " + body.length()
                            + "\r\n\r\n");
            assertThat(answer.readLine()).contains("100");

            revoke(key);
            request.print(body);

            assertThat(answer.lines().filter(line -> line.startsWith("HTTP")).findFirst())
                    .contains("HTTP/1.1 401 Unauthorized");
        }
    }

    @Test
    void anExpiryEndsTheKeyItsSignInsAndItsStreams() throws Exception {
        NewKey key = Json.read(
                admin.post("/v1/keys", new KeyRequest("brief", "sales", Role.USER, Duration.ofHours(1)))
                        .body(),
                NewKey.class);
        TestCaller user = service.bearing(key.secret());
        TestCaller browser = user.signIn();
        Stream<JobStatus> events = TestService.follow(user.request("/v1/jobs/" + user.submit("wait") + "/events"));

        service.advance(Duration.ofMinutes(59));
        assertThat(browser.get("/v1/jobs").statusCode()).isEqualTo(200);
        service.advance(Duration.ofMinutes(1));

        assertThat(user.get("/v1/jobs").body()).contains("expired at");
        assertThat(browser.get("/v1/jobs").statusCode()).isEqualTo(401);
        assertThatThrownBy(events::toList).isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void eachAdminActionIsRecordedWithWhoAndWhen() throws Exception {
        TestCaller user = service.userOf("sales");
        String ended = user.await(user.submit("rows 1"));
        String running = user.submit("wait");
        service.cluster.start("executor-1", 1, service.clock.instant());
        Instant before = service.clock.instant();

        NewKey key = service.createKey("default", Role.ADMIN);
        TestCaller operator = service.bearing(key.secret());
        user.get("/v1/jobs/" + ended + "/result");
        operator.get("/v1/jobs/" + ended + "/result");
        operator.call("DELETE", "/v1/jobs/" + ended + "/result");
        operator.call("POST", "/v1/jobs/" + running + "/cancel");
        operator.call("POST", "/v1/cluster/executors/executor-1/drain");
        assertThat(operator.call("POST", "/v1/keys/" + key.key().id() + "/revoke")
                        .statusCode())
                .isEqualTo(200);

        String name = "key:" + key.key().id() + " (test)";
        List<AuditEntry> entries = List.of(admin.get("/v1/audit?limit=6", AuditEntry[].class));
        assertThat(entries.reversed())
                .allMatch(entry -> entry.time().isAfter(before))
                .extracting(AuditEntry::actor, AuditEntry::action, AuditEntry::subject)
                .containsExactly(
                        tuple("token", "create key", name + ", an admin of default"),
                        tuple(name, "read result", ended + " of sales"),
                        tuple(name, "drop result", ended + " of sales"),
                        tuple(name, "cancel job", running + " of sales"),
                        tuple(name, "drain executor", "executor-1"),
                        tuple(name, "revoke key", name + ", an admin of default"));
        assertThat(admin.get("/v1/audit?limit=1&before=" + entries.getFirst().number(), AuditEntry[].class))
                .containsExactly(entries.get(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": "a", "tenant": "legal", "role": "USER"}                       | The tenants are default, sales
            {"name": "a\\nb", "tenant": "sales", "role": "USER"}                   | printable characters
            {"name": "a", "tenant": "sales", "role": "ROOT"}                       | must be one of
            {"name": "a", "tenant": "sales"}                                       | is missing
            {"name": "a", "tenant": "sales", "role": "USER", "lifetime": "-PT1H"}  | at most 100 years
            """)
    void aWrongRequestIsRefusedByName(String request, String message) throws Exception {
        HttpResponse<String> answer = service.post("/v1/keys", request);

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains(message);
    }

    @Test
    void aSignInCannotMakeAKey() throws Exception {
        assertThat(admin.signIn()
                        .post("/v1/keys", new KeyRequest("a", "sales", Role.USER, null))
                        .statusCode())
                .isEqualTo(403);
    }

    @Test
    void anotherServiceKnowsTheKeysButNotTheSignInsOfAnotherTokenNorUndeclaredTenants() throws Exception {
        NewKey key = service.createKey("default", Role.USER);
        String ofSales = service.createKey("sales", Role.USER).secret();
        Map<String, String> signIn = service.bearing(key.secret()).signIn().headers();
        try (TestService other = new TestService(home)) {
            assertThat(other.bearing(key.secret()).get("/v1/jobs").statusCode()).isEqualTo(200);
            assertThat(other.bearing(ofSales).get("/v1/jobs").body()).contains("'sales' is no longer declared");
            String cookie = signIn.get("Cookie").replaceFirst("-\\d+=", "-" + other.url.getPort() + "=");
            assertThat(new TestCaller(other.url, signIn)
                            .with("Cookie", cookie)
                            .get("/v1/jobs")
                            .statusCode())
                    .isEqualTo(401);

            revoke(key);
            assertThat(other.bearing(key.secret()).get("/v1/jobs").statusCode()).isEqualTo(401);
        }
    }

    @Test
    void aHeaderThatAProxyAddsNeitherLocksOutNorRaisesABrowser() throws Exception {
        TestCaller browser = service.userOf("sales").signIn();
        String adminHeader = "Bearer " + service.token.secret();

        assertThat(browser.with("Authorization", "Basic cHJveHk6")
                        .get("/v1/jobs")
                        .statusCode())
                .isEqualTo(200);
        assertThat(browser.with("Authorization", adminHeader).get("/v1/keys").statusCode())
                .isEqualTo(403);
        assertThat(admin.with("Sec-Fetch-Site", "cross-site").get("/v1/jobs").statusCode())
                .isEqualTo(401);
        browser.call("DELETE", "/v1/sign-in");
        assertThat(browser.with("Authorization", adminHeader).get("/v1/jobs").statusCode())
                .isEqualTo(401);
    }

    private static HttpResponse<String> revoke(NewKey key) throws Exception {
        return admin.call("POST", "/v1/keys/" + key.key().id() + "/revoke");
    }
}
