package dev.pintail.controlplane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.task.ExecutorEnvironment;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packaged service, as a process. No job is submitted, so no executor is needed. */
@Timeout(120)
class ServiceIT {
    private static final Path APP = Path.of("target/quarkus-app").toAbsolutePath();

    private final List<Process> started = new ArrayList<>();
    private Path home;

    @BeforeEach
    void chooseHome(@TempDir Path folder) {
        home = folder.resolve("my ${home}");
    }

    @AfterEach
    void stop() {
        started.forEach(process -> process.destroyForcibly().onExit().join());
    }

    @Test
    void twoStartOnAnEmptyHomeAtOnceAndStopWithTheirParent() throws Exception {
        for (Process service : List.of(start(Map.of()), start(Map.of()))) {
            String line = service.inputReader().readLine();
            assertThat(line).matches("Listening on http://127\\.0\\.0\\.1:\\d+");
            String url = line.substring("Listening on ".length());
            String token = Files.readString(home.resolve("token")).strip();

            assertThat(get(url + "/v1/jobs", token)).startsWith("200");
            assertThat(get(url + "/v1/jobs", "wrong")).isEqualTo("401 application/problem+json");
            assertThat(get(url + "/health/live", "wrong")).startsWith("200");
            assertThat(get(url + "/health/ready", "wrong")).startsWith("200");
            assertThat(get(url + "/q/health", "wrong")).isEqualTo("401 application/problem+json");
            for (String malformed : List.of("/v1/jobs/%zz", "/v1/jobs?limit=%zz", "/v1/jobs/x?%zz")) {
                assertThat(get(url + malformed, token)).isEqualTo("400 application/problem+json");
            }
        }
        assertThat(permissions(home)).isEqualTo("rwx------");
        assertThat(permissions(home.resolve("token"))).isEqualTo("rw-------");
        assertThat(permissions(home.resolve("pintail.db"))).isEqualTo("rw-------");
        assertThat(home.resolve("scratch")).exists();

        for (Process service : started) {
            service.getOutputStream().close();
            assertThat(service.inputReader().lines()).isEmpty();
            assertThat(service.errorReader().lines()).isEmpty();
            assertThat(service.waitFor()).isZero();
        }
    }

    @Test
    void anExecutorRegistersOnceWithItsOwnTicketOverTls(@TempDir Path puppet) throws Exception {
        Files.writeString(
                puppet.resolve("jvm.options"),
                "-XX:TieredStopAtLevel=1 -cp \""
                        + Path.of("target/test-classes").toAbsolutePath()
                        + "\" dev.pintail.controlplane.cluster.pool.PuppetExecutor");
        Process service = start(Map.of(
                "PINTAIL_EXECUTOR_HOME", puppet.toString(),
                "PINTAIL_TOKEN", "admin",
                "PINTAIL_INTERNAL_TLS", "true",
                "PINTAIL_CORES", "2",
                "PINTAIL_MEMORY", "2g",
                "PINTAIL_EXECUTOR_CLASSES", "1:1g",
                "PINTAIL_WARM_EXECUTORS", "2"));
        assertThat(service.inputReader().readLine()).startsWith("Listening on");
        AwaitedExecutor first = AwaitedExecutor.in(home, "executor-1");
        AwaitedExecutor second = AwaitedExecutor.in(home, "executor-2");
        String certificate = first.variable(ExecutorEnvironment.CONTROL_CERTIFICATE);
        String ticket = first.variable(ExecutorEnvironment.TICKET);

        assertThat(first.register(Map.of(), certificate)).isEqualTo("401");
        assertThat(List.of("admin", first.variable(ExecutorEnvironment.SECRET), ticket, ticket + ".another-tenants"))
                .allSatisfy(token ->
                        assertThat(first.register(bearer(token), certificate)).isEqualTo("401"));
        assertThat(first.register(bearer(second.token()), certificate)).isEqualTo("closed");
        assertThatThrownBy(() -> first.register(bearer(first.token()), first.variable(ExecutorEnvironment.CERTIFICATE)))
                .as("the service's certificate is not the executors'")
                .hasCauseInstanceOf(SSLHandshakeException.class);
        assertThat(first.register(bearer(first.token()), certificate)).isEqualTo("admitted");
        assertThat(first.register(bearer(first.token()), certificate)).isEqualTo("401");
    }

    @Test
    void localProcessesServeOneTenant(@TempDir Path folder) throws Exception {
        Path tenants = Files.writeString(folder.resolve("tenants.json"), "{\"sales\": {}}");

        assertFails(Map.of("PINTAIL_TENANTS", tenants.toString()), "cannot keep tenants apart");
    }

    @Test
    void aPortThatIsTakenIsOneLine() throws Exception {
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
            assertFails(Map.of("PINTAIL_PORT", Integer.toString(taken.getLocalPort())), "the port is taken");
        }
    }

    @Test
    void aDatabaseThatDoesNotAnswerIsOneLine() throws Exception {
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress("127.0.0.1", 0));
            String url = "jdbc:postgresql://127.0.0.1:" + reserved.getLocalPort() + "/jobs?password=hunter2";
            assertFails(Map.of("PINTAIL_DATABASE_URL", url), "Cannot use the job database");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PINTAIL_PORT", "PINTAIL_CORES"})
    void aBadSettingIsOneLine(String name) throws Exception {
        assertFails(Map.of(name, "many"), name);
    }

    private void assertFails(Map<String, String> environment, String message) throws Exception {
        Process service = start(environment);

        assertThat(service.inputReader().readLine()).isNull();
        assertThat(service.errorReader().lines().toList())
                .singleElement()
                .asString()
                .contains(message)
                .doesNotContain("Exception", "hunter2");
        assertThat(service.waitFor()).isEqualTo(1);
    }

    private Process start(Map<String, String> environment) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + APP.resolve("jvm.options"),
                "-jar",
                APP.resolve("quarkus-run.jar").toString());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PINTAIL_HOME",
                        home.toString(),
                        "PINTAIL_PORT",
                        "0",
                        "PINTAIL_EXECUTOR_HOME",
                        "unused",
                        "PINTAIL_EXIT_WITH_PARENT",
                        "true",
                        "AWS_EC2_METADATA_DISABLED",
                        "true"));
        builder.environment().putAll(environment);
        started.add(builder.start());
        return started.getLast();
    }

    /** The status and the content type. */
    @SuppressWarnings("deprecation") // URI would refuse the malformed URL that one check sends.
    private static String get(String url, String token) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) new URL(url).openConnection(Proxy.NO_PROXY);
        connection.setRequestProperty("Authorization", "Bearer " + token);
        return connection.getResponseCode() + " " + connection.getContentType();
    }

    private static Map<String, String> bearer(String token) {
        return Map.of("Authorization", "Bearer " + token);
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
