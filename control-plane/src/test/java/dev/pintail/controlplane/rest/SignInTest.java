package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.access.Audit;
import dev.pintail.controlplane.access.Credentials;
import dev.pintail.controlplane.access.ProgramTokens;
import dev.pintail.controlplane.access.SignIn;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.tenant.Tenants;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SignInTest {
    @AutoClose
    private static TestService service;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        service = new TestService(home);
    }

    @Test
    void theTokenIsExchangedForAGuardedCookie() throws Exception {
        HttpResponse<String> plain = service.call("POST", "/v1/sign-in");
        HttpResponse<String> behindTls = TestService.send(service.request("/v1/sign-in")
                .header("Origin", "https://pintail.example.com")
                .POST(BodyPublishers.noBody()));

        assertThat(setCookie(plain))
                .startsWith("pintail-" + service.url.getPort() + "=")
                .containsIgnoringCase("HttpOnly")
                .contains("SameSite=Strict", "Max-Age=43200")
                .doesNotContain("Secure", service.token.secret());
        assertThat(setCookie(behindTls)).contains("Secure");
        assertThat(plain.body()).isNotEqualTo(service.token.secret());
    }

    @Test
    void neitherTheCookieNorTheKeyIsEnoughAlone() throws Exception {
        SignIn mine = signIn();
        SignIn other = signIn();

        assertThat(status("GET", "/v1/jobs", mine)).isEqualTo(200);
        assertThat(status(anonymous("GET", "/v1/jobs").header("Cookie", mine.cookie())))
                .isEqualTo(401);
        assertThat(status(anonymous("GET", "/v1/jobs").header("Pintail-Key", mine.key())))
                .isEqualTo(401);
        assertThat(status("GET", "/v1/jobs", new SignIn(mine.cookie(), other.key())))
                .isEqualTo(401);
    }

    @Test
    void aSignInEndsAtSignOutOrWithItsLifeAndCannotRenewItself() throws Exception {
        SignIn left = signIn();
        SignIn kept = signIn();

        assertThat(status("DELETE", "/v1/sign-in", left)).isEqualTo(204);
        assertThat(status("GET", "/v1/jobs", left)).isEqualTo(401);
        assertThat(status("POST", "/v1/sign-in", kept)).isEqualTo(403);
        assertThat(status("POST", "/v1/sign-in/ticket", kept)).isEqualTo(403);
        service.advance(SignIn.LIFE.minusMinutes(1));
        assertThat(status("GET", "/v1/jobs", kept)).isEqualTo(200);
        service.advance(Duration.ofMinutes(1));
        assertThat(status("GET", "/v1/jobs", kept)).isEqualTo(401);
    }

    @Test
    void aSignInIsGoodAtTheNextServiceWithTheSameDatabaseAndToken() throws Exception {
        SignIn signIn = signIn();
        try (Database database = Database.sqlite(service.home)) {
            Credentials next = new Credentials(
                    List.of(service.token),
                    Optional.empty(),
                    new ProgramTokens(),
                    Tenants.of(),
                    database,
                    new Audit(database, service.clock),
                    service.clock);

            assertThat(next.checkSignIn(new SignIn(signIn.cookie().replaceFirst(".*=", ""), signIn.key()))
                            .isAdmin())
                    .isTrue();
        }
    }

    @Test
    void aTicketIsGoodOnceForOneRequestAndNotForLong() throws Exception {
        String job = service.submit("rows 1");
        service.await(job);
        String download = job + "/result" + ticket(job + "/result");
        String signIn = "/v1/sign-in" + ticket("/v1/sign-in");

        assertThat(status(anonymous("GET", download))).isEqualTo(200);
        assertThat(status(anonymous("GET", download))).isEqualTo(401);
        assertThat(status(anonymous("POST", signIn))).isEqualTo(200);
        assertThat(status(anonymous("POST", signIn))).isEqualTo(401);
        assertThat(status(anonymous("DELETE", job + "/result" + ticket(job + "/result"))))
                .isEqualTo(401);
        assertThat(status(anonymous("GET", "/v1/jobs" + ticket(job + "/result"))))
                .isEqualTo(401);

        String late = "/v1/sign-in" + ticket("/v1/sign-in");
        service.advance(Credentials.TICKET_LIFE);
        assertThat(status(anonymous("POST", late))).isEqualTo(401);
    }

    @Test
    void onlyTheConsolesOwnFilesAreOpenToAnyone() throws Exception {
        HttpResponse<String> page = TestService.send(anonymous("GET", "/console/"));
        String tag = page.headers().firstValue("ETag").orElseThrow();

        assertThat(page.body()).contains("<title>Pintail</title>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe-inline");
        assertThat(status(anonymous("GET", "/console/").header("If-None-Match", tag)))
                .isEqualTo(304);
        assertThat(TestService.send(anonymous("GET", "/")).headers().firstValue("Location"))
                .contains("console/");
        assertThat(status(anonymous("GET", "/console/missing.js"))).isEqualTo(404);
        assertThat(status(anonymous("GET", "/console/%2e%2e/application.properties")))
                .isEqualTo(401);
    }

    /** Its cookie is in the form of the Cookie header. */
    private static SignIn signIn() throws Exception {
        HttpResponse<String> response = service.call("POST", "/v1/sign-in");
        return new SignIn(setCookie(response).split(";")[0], response.body());
    }

    private static String ticket(String path) throws Exception {
        return "?ticket=" + service.call("POST", path + "/ticket").body();
    }

    private static String setCookie(HttpResponse<String> response) {
        return response.headers().firstValue("Set-Cookie").orElseThrow();
    }

    private static HttpRequest.Builder anonymous(String method, String path) {
        return HttpRequest.newBuilder(service.url.resolve(path)).method(method, BodyPublishers.noBody());
    }

    private static int status(String method, String path, SignIn signIn) throws Exception {
        return status(anonymous(method, path).header("Cookie", signIn.cookie()).header("Pintail-Key", signIn.key()));
    }

    private static int status(HttpRequest.Builder request) throws Exception {
        return TestService.send(request).statusCode();
    }
}
