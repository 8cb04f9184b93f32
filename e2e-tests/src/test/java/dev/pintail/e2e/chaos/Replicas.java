package dev.pintail.e2e.chaos;

import static org.awaitility.Awaitility.await;

import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.json.Json;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.SessionBuilder;
import dev.pintail.sdk.client.ServiceClient;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Two control planes on one database, each with a local pool of two executors. Closing ends every process that they had. */
final class Replicas implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(5);
    static final Duration EXECUTOR_SILENCE = Duration.ofSeconds(4);

    private static final Path LOGS = Project.ROOT.resolve("e2e-tests/target/chaos.log");

    private final String token = UUID.randomUUID().toString();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Replica> replicas = new ArrayList<>();
    private final List<Invocation> everStarted = new ArrayList<>();
    private final Set<ProcessHandle> everSeen = new HashSet<>();

    Replicas(Testbed testbed, Map<String, String> shared) throws IOException {
        for (int i = 0; i < 2; i++) {
            int port = freePort();
            Pintail command = testbed.embedded()
                    .with(S3Area.environment())
                    .with(shared)
                    .with(Map.of(
                            "PINTAIL_TOKEN",
                            token,
                            "PINTAIL_PORT",
                            Integer.toString(port),
                            "PINTAIL_MEMORY",
                            "2g",
                            "PINTAIL_LOG_LEVEL",
                            "info",
                            "PINTAIL_EXECUTOR_SILENCE_TIMEOUT",
                            EXECUTOR_SILENCE.toSeconds() + "s"));
            replicas.add(new Replica(command, URI.create("http://127.0.0.1:" + port)));
        }
        replicas.forEach(Replica::revive);
    }

    /** Clients use both, as they would behind a load balancer. */
    Session connect(int client, SessionBuilder settings) {
        return settings.connect(replicas.get(client % replicas.size()).url, token);
    }

    ServiceClient client() {
        return new ServiceClient(leader().url, token);
    }

    <T> T get(String path, Class<T> type) throws IOException, InterruptedException {
        return Json.read(get(leader().url.resolve(path)).body(), type);
    }

    /** Waits until both answer and one leads, and meanwhile starts any that is dead again, as Kubernetes would. */
    Replica leader() {
        return await("a leader and a follower")
                .atMost(PATIENCE)
                .pollInSameThread()
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(this::leaders, leaders -> leaders.size() == 1)
                .getFirst();
    }

    List<Path> homes() {
        return replicas.stream().map(replica -> replica.command.home()).toList();
    }

    /** Asks both to stop, and returns every process that either has been seen to have. */
    List<ProcessHandle> stop() {
        replicas.forEach(Replica::executors);
        replicas.forEach(replica -> replica.process().destroy());
        return List.copyOf(everSeen);
    }

    @Override
    public void close() throws IOException {
        try {
            Files.write(
                    LOGS,
                    everStarted.stream()
                            .map(run -> "Replica " + run.process().pid() + "\n" + run.written())
                            .toList());
        } finally {
            everStarted.forEach(Invocation::close);
        }
    }

    private List<Replica> leaders() throws IOException, InterruptedException {
        replicas.forEach(Replica::revive);
        List<Replica> leaders = new ArrayList<>();
        for (Replica replica : replicas) {
            if (get(replica.url.resolve("/health/leader")).statusCode() == HttpURLConnection.HTTP_OK) {
                leaders.add(replica);
            }
        }
        return leaders;
    }

    private HttpResponse<String> get(URI url) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Authorization", "Bearer " + token)
                .timeout(PATIENCE)
                .build();
        return http.send(request, HttpResponse.BodyHandlers.ofString());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** A home and a port, and the process that has them now. */
    final class Replica {
        private final Pintail command;
        private final URI url;
        private @Nullable Invocation running;

        private Replica(Pintail command, URI url) {
            this.command = command;
            this.url = url;
        }

        ProcessHandle process() {
            return Objects.requireNonNull(running).process();
        }

        /** They are remembered, since they outlive a replica that is killed. */
        List<ProcessHandle> executors() {
            List<ProcessHandle> executors = Objects.requireNonNull(running).executors();
            everSeen.addAll(executors);
            return executors;
        }

        void revive() {
            if (running == null || !process().isAlive()) {
                List<String> service = List.of(command.launcher().getFirst() + "-service");
                running = new Pintail(service, command.folder(), command.environment()).start();
                everStarted.add(running);
                everSeen.add(process());
            }
        }
    }
}
