package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.secret.Secrets;
import dev.pintail.controlplane.secret.SecretsKey;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.SecretStore;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.access.AuditEntry;
import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.protocol.secret.SecretValues;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SecretsTest {
    private static final Tenant SALES = TestService.tenant("sales");
    private static final String VALUE = "hunter2-é";

    @TempDir
    private static Path home;

    @AutoClose
    private static TestService service;

    private static TestCaller admin;
    private static TestCaller sales;
    private static TestCaller research;

    @BeforeAll
    static void start() throws IOException {
        service = new TestService(home, TestService.tenants("sales", "research"), Optional.empty());
        admin = service.bearing(service.token.secret());
        sales = service.userOf("sales");
        research = service.userOf("research");
    }

    @Test
    void aValueIsNeitherStoredNorShownAndItsChangesAreAudited() throws Exception {
        assertThat(sales.put("/v1/secrets/stored", VALUE).statusCode()).isEqualTo(204);
        String job = sales.await(sales.submit(naming("stored")));

        String stored = Files.readString(home.resolve("pintail.db"), StandardCharsets.ISO_8859_1)
                + Files.readString(home.resolve("pintail.db-wal"), StandardCharsets.ISO_8859_1);
        assertThat(stored)
                .contains("stored")
                .doesNotContain(
                        "hunter2", Files.readString(home.resolve("secrets.key")).strip());
        assertThat(List.of(
                        sales.get("/v1/secrets").body(),
                        sales.get("/v1/jobs/" + job + "/log").body()))
                .allSatisfy(shown -> assertThat(shown).contains("stored").doesNotContain("hunter2"));
        assertThat(sales.get("/v1/secrets/stored").statusCode()).isEqualTo(405);

        assertThat(admin.call("DELETE", "/v1/secrets/stored?tenant=sales").statusCode())
                .isEqualTo(204);
        assertThat(admin.get("/v1/audit", AuditEntry[].class))
                .filteredOn(entry -> entry.subject().equals("stored of sales"))
                .extracting(AuditEntry::action)
                .containsExactly("delete secret", "set secret");
        assertThat(sales.get("/v1/secrets").body()).doesNotContain("stored");
    }

    @Test
    void anotherTenantCanNeitherSeeChangeNorNameIt() throws Exception {
        sales.put("/v1/secrets/own", VALUE);

        assertThat(research.get("/v1/secrets?tenant=sales").statusCode()).isEqualTo(404);
        assertThat(research.put("/v1/secrets/own?tenant=sales", "other").statusCode())
                .isEqualTo(404);
        assertThat(research.call("DELETE", "/v1/secrets/own?tenant=sales").statusCode())
                .isEqualTo(404);
        HttpResponse<String> submission = research.post("/v1/jobs", naming("own"));
        assertThat(submission.statusCode()).isEqualTo(404);
        assertThat(submission.body()).contains("pintail secrets set own");
        assertThat(sales.post("/v1/jobs", naming("own")).statusCode()).isEqualTo(202);
    }

    @Test
    void onlyARunningProgramReadsValuesAndOnlyThoseThatItNames() throws Exception {
        sales.put("/v1/secrets/named", "old");
        sales.put("/v1/secrets/named", VALUE);
        sales.put("/v1/secrets/unnamed", "other");
        TestCaller program =
                service.bearing(service.programTokens.lend("job", SALES).token().secret());
        TestCaller sibling = service.bearing(
                service.programTokens.lend("sibling", SALES).token().secret());

        try (Secrets.Loan _ = service.secrets.lend("job", SALES, Set.of(new SecretName("named")))) {
            assertThat(readBy(program)).isEqualTo(Map.of("named", VALUE));
            for (TestCaller other : List.of(sibling, sales, admin)) {
                assertThat(readBy(other)).isEmpty();
            }
        }
        assertThat(readBy(program)).isEmpty();
    }

    @Test
    void aValueOpensOnlyWithItsKeyAndUnderItsOwnName() throws Exception {
        sales.put("/v1/secrets/sealed", VALUE);
        SecretName name = new SecretName("sealed");
        try (Database database = Database.sqlite(service.home)) {
            SecretStore store = new SecretStore(database);
            store.put("research", name, store.find("sales", name).orElseThrow(), Instant.EPOCH);
            Secrets rekeyed =
                    new Secrets(database, () -> "another key", new Audit(database, service.clock), service.clock);

            assertThatThrownBy(() -> rekeyed.check(SALES, Set.of(name))).hasMessageContaining("cannot be decrypted");
            assertThat(research.post("/v1/jobs", naming("sealed")).body()).contains("cannot be decrypted");
        }
    }

    @Test
    void aWrongNameOrValueIsRefusedWithoutBeingRepeated() throws Exception {
        assertThat(sales.put("/v1/secrets/hunter2!", VALUE).body())
                .contains("up to 63 letters")
                .doesNotContain("hunter2");
        assertThat(sales.put("/v1/secrets/wrong", " \n").body()).contains("not blank");
        assertThat(sales.put("/v1/secrets/wrong", "x".repeat((32 << 10) + 1)).body())
                .contains("LIMIT_EXCEEDED");
        assertThat(TestService.send(sales.request("/v1/secrets/wrong").PUT(BodyPublishers.ofByteArray(new byte[] {-1})))
                        .body())
                .contains("UTF-8");
        assertThat(sales.get("/v1/secrets").body()).doesNotContain("wrong");
    }

    @Test
    void aSharedDatabaseNeedsAKeyThatIsGivenAndLong() {
        SecretsKey unset = SecretsKey.from(new Variables(Map.of("PINTAIL_DATABASE_URL", "jdbc:")), service.home);

        assertThatThrownBy(unset::text).hasMessageContaining("PINTAIL_SECRETS_KEY");
        assertThatThrownBy(() -> SecretsKey.from(new Variables(Map.of("PINTAIL_SECRETS_KEY", "hunter2")), service.home))
                .hasMessageContaining("at least 32")
                .hasMessageNotContaining("hunter2");
    }

    private static Map<String, String> readBy(TestCaller caller) throws Exception {
        return caller.get("/v1/program/secrets", SecretValues.class).byName();
    }

    private static JobRequest naming(String secret) {
        return JobRequest.ofProgram(
                new Program(List.of(), "define", List.of(), List.of(new SecretName(secret))), JobSettings.DEFAULT);
    }
}
