package dev.pintail.e2e.sdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.secret.SecretName;
import dev.pintail.sdk.Secret;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.client.ServiceClient;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@EndToEnd
class SecretsTest {
    private static final String VALUE = "hunter2-hunter3";

    private final Testbed testbed;
    private final ServiceClient client;

    SecretsTest(Testbed testbed) {
        this.testbed = testbed;
        this.client = testbed.server().jobs().client();
    }

    @Test
    void functionsGetTheValueAndNothingThatIsRecordedShowsIt() {
        try (Session session = testbed.server().connect(Session.builder())) {
            assertThatThrownBy(() -> session.secret("lambdas"))
                    .hasMessageContainingAll("SecretsTest.java", "pintail secrets set lambdas");
            Secret secret = session.secret(stored("lambdas"));
            assertThatThrownBy(secret::value).hasMessageContaining("cannot be read here");

            session.udf().register("opens", (String guess) -> secret.value().equals(guess + "3"));
            assertThat(session.sql("SELECT opens('hunter2-hunter')").first().getBoolean(0))
                    .isTrue();

            assertThatThrownBy(() -> session.parallelize(List.of(1), 1).foreach(_ -> {
                        System.out.println("Signing in with " + secret.value());
                        throw new IllegalStateException("Wrong password " + secret.value());
                    }))
                    .hasMessageContaining("Wrong password ***");
        }

        String job = client.list(1, null).jobs().getFirst().id();
        assertThat(client.log(job)
                        + Json.write(List.of(client.detail(job), client.trace(job)))
                        + testbed.server().invocation().written())
                .contains("Signing in with ***")
                .doesNotContain("hunter");
    }

    @Test
    void eachJobGetsTheValueAsItIsThen() {
        try (Session session = testbed.server().connect(Session.builder())) {
            Secret secret = session.secret(stored("changing"));
            Supplier<List<String>> read = () ->
                    session.parallelize(List.of(1), 1).map(_ -> secret.value()).collect();
            assertThat(read.get()).containsExactly(VALUE);

            client.secrets().set(new SecretName("changing"), "rotated".getBytes(StandardCharsets.UTF_8));
            assertThat(read.get()).containsExactly("rotated");

            client.secrets().delete(new SecretName("changing"));
            assertThatThrownBy(read::get).hasMessageContaining("There is no secret 'changing'");
        }
    }

    @Test
    @Tag("slow")
    void aDetachedProgramReadsASecretThatTheCommandSet() {
        Pintail pintail = testbed.command();
        Pintail piped = new Pintail(
                List.of(
                        "sh",
                        "-c",
                        "echo " + VALUE + " | \"$0\" \"$@\"",
                        pintail.launcher().getFirst()),
                pintail.folder(),
                pintail.environment());
        assertThat(piped.run("secrets", "set", "program").output()).isEmpty();
        assertThat(pintail.run("secrets", "list").output()).contains("program").doesNotContain("hunter");

        String source = Project.RESOURCES.resolve("programs/Leaky.java").toString();
        // The server does not allow this working directory.
        String job = pintail.in(Path.of("/"))
                .run("run", "--detach", "--secret", "program", source, "program")
                .output()
                .strip();

        assertThat(Json.write(client.await(job)) + client.log(job))
                .contains(
                        "runs in a temporary folder",
                        "Secret[program] is ***, of length 15",
                        "A child says ***",
                        "Wrong password ***")
                .doesNotContain("hunter");
    }

    private String stored(String name) {
        client.secrets().set(new SecretName(name), VALUE.getBytes(StandardCharsets.UTF_8));
        return name;
    }
}
