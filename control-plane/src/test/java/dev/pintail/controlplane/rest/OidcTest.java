package dev.pintail.controlplane.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.OctetSequenceKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.pintail.controlplane.access.oidc.Issuer;
import dev.pintail.controlplane.access.oidc.OidcSettings;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.controlplane.tenant.Tenants;
import dev.pintail.protocol.access.Identity;
import dev.pintail.protocol.access.Role;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobStatus;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class OidcTest {
    private static final Tenants TENANTS = TestService.tenants("sales", "research");

    @AutoClose
    private static TestIssuer issuer;

    @AutoClose
    private static TestService service;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        issuer = new TestIssuer();
        issuer.keys.add(new RSAKeyGenerator(2048)
                .algorithm(JWSAlgorithm.RS256)
                .keyID("rsa")
                .generate());
        service = new TestService(home, TENANTS, settings(issuer, Map.of()));
    }

    @Test
    void aTokenSaysWhoseJobItIsAndSignsInUntilItExpires() throws Exception {
        TestCaller ada = service.bearing(TestIssuer.sign(claims(issuer), issuer.keys.getLast()));
        TestCaller browser = ada.signIn();

        JobStatus job = browser.get("/v1/jobs/" + ada.submit("rows 1"), JobStatus.class);
        assertThat(job.tenant()).isEqualTo("sales");
        assertThat(job.submitter().identity()).isEqualTo("oidc:ada");
        assertThat(ada.get("/v1/keys").statusCode()).isEqualTo(403);
        assertThat(service.bearing(issuer.sign(claims(issuer).claim("roles", List.of("staff", "pintail-admin"))))
                        .get("/v1/keys")
                        .statusCode())
                .isEqualTo(200);

        service.advance(Duration.ofMinutes(10));
        assertThat(ada.get("/v1/jobs").statusCode()).isEqualTo(401);
        assertThat(browser.get("/v1/jobs").statusCode()).isEqualTo(401);
    }

    @Test
    void eachClaimIsChecked() throws Exception {
        Map<String, JWTClaimsSet.Builder> wrong = Map.of(
                "iss claim", claims(issuer).issuer(issuer.url + "/"),
                "aud", claims(issuer).audience("another-service"),
                "[exp]", claims(issuer).expirationTime(null),
                "Expired", claims(issuer).expirationTime(in(Duration.ofMinutes(-2))),
                "before use", claims(issuer).notBeforeTime(in(Duration.ofMinutes(2))),
                "names none", claims(issuer).claim("tenant", "legal"),
                "/tenant must", claims(issuer).claim("tenant", null),
                "sales and research", claims(issuer).claim("tenant", List.of("sales", "research")),
                "must name the user", claims(issuer).subject("ada\nroot"));

        for (Map.Entry<String, JWTClaimsSet.Builder> token : wrong.entrySet()) {
            assertRefused(issuer.sign(token.getValue()), token.getKey());
        }
    }

    @Test
    void onlyASignatureByOneOfTheIssuersKeysCounts() throws Exception {
        JWK rsa = issuer.keys.getLast();
        JWK publicKeyAsSecret = new OctetSequenceKey.Builder(
                        rsa.toRSAKey().toPublicKey().getEncoded())
                .algorithm(JWSAlgorithm.HS256)
                .keyID(rsa.getKeyID())
                .build();
        JWK impostor = new ECKey.Builder(TestIssuer.newKey().toECKey())
                .keyID(issuer.keys.getFirst().getKeyID())
                .build();

        assertRefused(new PlainJWT(claims(issuer).build()).serialize(), "nor a signed JWT");
        assertRefused("e30.bnVsbA.e30", "nor a signed JWT");
        assertRefused(TestIssuer.sign(claims(issuer), publicKeyAsSecret), "Another algorithm expected");
        assertRefused(TestIssuer.sign(claims(issuer), impostor), "Invalid signature");
    }

    @Test
    void aNewKeyIsFetchedAtOnceAndUnknownOnesCannotFloodTheIssuer() throws Exception {
        try (TestIssuer rotating = new TestIssuer()) {
            Issuer verifier = verifier(rotating, Map.of());
            String old = rotating.sign(claims(rotating));
            assertThat(verifier.verify(old)).isInstanceOf(Issuer.Verdict.Accepted.class);

            rotating.keys.set(0, TestIssuer.newKey());

            assertThat(verifier.verify(rotating.sign(claims(rotating)))).isInstanceOf(Issuer.Verdict.Accepted.class);
            for (int attempt = 0; attempt < 100; attempt++) {
                assertThat(verifier.verify(old)).isInstanceOf(Issuer.Verdict.Refused.class);
            }
            assertThat(rotating.fetches).hasValueLessThan(20);
        }
    }

    @Test
    void theClaimsCanBeAnyOthers() throws Exception {
        Issuer verifier = verifier(
                issuer,
                Map.of(
                        "PINTAIL_OIDC_USER_CLAIM", "email",
                        "PINTAIL_OIDC_TENANT_CLAIM", "https://example.com/groups",
                        "PINTAIL_OIDC_ROLE_CLAIM", "/realm_access/roles",
                        "PINTAIL_OIDC_ADMIN_ROLE", "operator"));
        JWTClaimsSet.Builder claims = claims(issuer)
                .claim("email", "ada@example.com")
                .claim("https://example.com/groups", List.of("everyone", "research"))
                .claim("realm_access", Map.of("roles", List.of("operator")));

        assertThat(((Issuer.Verdict.Accepted) verifier.verify(issuer.sign(claims))).identity())
                .extracting(Identity::name, Identity::tenant, Identity::role)
                .containsExactly("oidc:ada@example.com", "research", Role.ADMIN);
    }

    @ParameterizedTest
    @CsvSource({"issuer, https://other.invalid, is that of the issuer", "jwks_uri, file:///keys, no https URL"})
    void aWrongDiscoveryDocumentGivesNoKeys(String field, String value, String message) throws Exception {
        try (TestIssuer broken = new TestIssuer()) {
            broken.discovery.put(field, value);

            assertThatThrownBy(() -> verifier(broken, Map.of()).verify(broken.sign(claims(broken))))
                    .isInstanceOf(PintailException.class)
                    .hasMessageContaining(message);
        }
    }

    @ParameterizedTest
    @CsvSource({"http://example.com, must be an https URL", "https://example.com, needs PINTAIL_OIDC_AUDIENCE"})
    void unsafeSettingsAreRefused(String url, String message) {
        assertThatThrownBy(() -> OidcSettings.from(new Variables(Map.of("PINTAIL_OIDC_ISSUER", url))))
                .hasMessageContaining(message);
    }

    private static void assertRefused(String token, String message) throws Exception {
        HttpResponse<String> answer = service.bearing(token).get("/v1/jobs");
        assertThat(answer.body()).contains(message);
        assertThat(answer.statusCode()).isEqualTo(401);
    }

    private static JWTClaimsSet.Builder claims(TestIssuer from) {
        return new JWTClaimsSet.Builder()
                .issuer(from.url)
                .audience("pintail")
                .subject("ada")
                .expirationTime(in(Duration.ofMinutes(10)))
                .claim("tenant", "sales");
    }

    private static Date in(Duration time) {
        return Date.from(service.clock.instant().plus(time));
    }

    private static Issuer verifier(TestIssuer of, Map<String, String> variables) {
        return new Issuer(settings(of, variables).orElseThrow(), TENANTS, service.clock);
    }

    private static Optional<OidcSettings> settings(TestIssuer of, Map<String, String> more) {
        Map<String, String> variables = new HashMap<>(more);
        variables.putAll(Map.of("PINTAIL_OIDC_ISSUER", of.url, "PINTAIL_OIDC_AUDIENCE", "pintail"));
        return OidcSettings.from(new Variables(variables));
    }
}
