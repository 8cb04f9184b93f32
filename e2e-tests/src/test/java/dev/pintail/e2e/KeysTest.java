package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.NewKey;
import dev.pintail.protocol.access.Role;
import dev.pintail.sdk.client.ServiceClient;
import dev.pintail.sdk.client.TenantClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** API keys, through the command and a real service. */
@EndToEnd
class KeysTest {
    @Test
    @Tag("slow")
    void aKeyRunsJobsAsAUserUntilItIsRevoked(Testbed testbed) {
        Pintail admin = testbed.command();
        String key = admin.run("keys", "create", "nightly", "--tenant", "default", "--expires-in", "1d")
                .output()
                .strip();
        String id = key.split("_", -1)[1];
        Pintail user = admin.with("PINTAIL_TOKEN", key);

        assertThat(user.run("sql", "--format", "csv", "SELECT 6 * 7 AS n").lines())
                .containsExactly("n", "42");
        assertThat(user.run("tenants").output())
                .containsPattern("default +\\| +\\d+ of 1000")
                .containsPattern("default +\\| +[1-9]\\d* \\|");
        assertFailed(user.run("executors"), Exits.USER, "Only an admin");
        admin.run("keys", "revoke", id).output();

        assertFailed(user.run("jobs", "list"), Exits.USER, "has been revoked");
        assertThat(admin.run("keys", "list").output()).containsPattern(id + " \\| nightly .* revoked ");
        assertThat(admin.run("audit").output()).containsPattern("token +\\| revoke key +\\| key:" + id);
        assertThat(testbed.server().invocation().written())
                .contains("\"action\":\"revoke key\",\"subject\":\"key:" + id)
                .doesNotContain(key);
    }

    @Test
    @Tag("slow")
    void aProgramsTokenIsAUsersAndEndsWithIt(Testbed testbed) throws IOException {
        Pintail admin = testbed.command();
        Files.writeString(admin.folder().resolve("Spy.java"), """
                import dev.pintail.sdk.client.ServiceClient;

                public class Spy {
                    public static void main(String[] arguments) {
                        String token = System.getenv("PINTAIL_TOKEN");
                        var client = new ServiceClient(java.net.URI.create(System.getenv("PINTAIL_URL")), token);
                        System.out.println("listed " + client.list(1, null).jobs().size() + " with " + token);
                        client.tenants().keys();
                    }
                }
                """);
        String job = admin.run("run", "--detach", "Spy.java").output().strip();
        ServiceClient client =
                new ServiceClient(testbed.server().url(), testbed.server().token());

        assertThat(client.await(job).failure().message()).contains("Only an admin may do that, and program:" + job);
        String token = client.log(job).replaceFirst("(?s).*listed 1 with (\\w+).*", "$1");
        assertThat(token).hasSize(64);
        assertThatThrownBy(() -> new ServiceClient(testbed.server().url(), token).list(1, null))
                .hasMessageContaining("refused the token");
    }

    @Test
    void noCallersCredentialOpensTheExecutorsStream(Testbed testbed) {
        Server server = testbed.server();
        TenantClient admin = new ServiceClient(server.url(), server.token()).tenants();
        NewKey revoked = admin.createKey(new KeyRequest("revoked", "default", Role.ADMIN, null));
        admin.revokeKey(revoked.key().id());
        List<String> tokens = List.of(
                server.token(),
                revoked.secret(),
                admin.createKey(new KeyRequest("user", "default", Role.USER, null))
                        .secret(),
                admin.createKey(new KeyRequest("admin", "default", Role.ADMIN, null))
                        .secret());

        try (HttpClient http = HttpClient.newHttpClient()) {
            assertRefused(server, http.newWebSocketBuilder());
            tokens.forEach(token ->
                    assertRefused(server, http.newWebSocketBuilder().header("Authorization", "Bearer " + token)));
        }
    }

    private static void assertRefused(Server server, WebSocket.Builder stream) {
        URI url = URI.create("ws://" + server.url().getAuthority() + "/internal/executors");
        assertThatThrownBy(() -> stream.buildAsync(url, new WebSocket.Listener() {})
                        .join()
                        .abort())
                .cause()
                .isInstanceOfSatisfying(
                        WebSocketHandshakeException.class,
                        refusal ->
                                assertThat(refusal.getResponse().statusCode()).isEqualTo(401));
    }
}
