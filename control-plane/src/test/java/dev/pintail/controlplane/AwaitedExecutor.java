package dev.pintail.controlplane;

import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.tls.Trust;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;

/** What a service told a puppet that it started for an executor, so that a test can dial in its place. */
record AwaitedExecutor(Properties variables) {
    static AwaitedExecutor in(Path home, String id) throws IOException, InterruptedException {
        while (true) {
            try (Stream<Path> services = Files.list(home.resolve("scratch"))) {
                Optional<Path> told = services.map(service -> service.resolve(id + "/data/variables"))
                        .filter(Files::exists)
                        .findFirst();
                if (told.isPresent()) {
                    Properties variables = new Properties();
                    variables.load(new StringReader(Files.readString(told.get())));
                    return new AwaitedExecutor(variables);
                }
            }
            Thread.sleep(20);
        }
    }

    String variable(String name) {
        return variables.getProperty(name);
    }

    String token() {
        return variable(ExecutorEnvironment.TICKET) + "." + variable(ExecutorEnvironment.SECRET);
    }

    /**
     * Dials with these headers, and greets the service as this executor.
     *
     * @return "admitted" once an order has come, "closed", or the HTTP status of a refusal
     */
    String register(Map<String, String> headers, String certificate) {
        CompletableFuture<String> outcome = new CompletableFuture<>();
        HttpClient client =
                HttpClient.newBuilder().sslContext(Trust.only(certificate)).build();
        try {
            WebSocket.Builder dial = client.newWebSocketBuilder();
            headers.forEach(dial::header);
            dial.buildAsync(URI.create(variable(ExecutorEnvironment.CONTROL_URL)), new Listener(outcome))
                    .join()
                    .sendText(Json.write(new FromExecutor.Ready(variable(ExecutorEnvironment.ID), "unused")), true)
                    .join();
            return outcome.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof WebSocketHandshakeException refusal) {
                return Integer.toString(refusal.getResponse().statusCode());
            }
            throw e;
        } finally {
            client.shutdownNow();
        }
    }

    private record Listener(CompletableFuture<String> outcome) implements WebSocket.Listener {
        @Override
        public CompletionStage<?> onText(WebSocket socket, CharSequence order, boolean last) {
            outcome.complete("admitted");
            return outcome;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
            outcome.complete("closed");
            return outcome;
        }
    }
}
