package dev.pintail.sdk.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * A service that runs as a child of this process. It watches its standard input, so it stops, and stops its executors,
 * even if this process is killed. It ignores a terminal's Ctrl-C, which is the parent's to act on.
 */
public final class EmbeddedService implements AutoCloseable {
    private static final String READY = "Listening on ";
    private static final String ERROR = "Error: ";
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    /** No other service takes its place if it ends. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Process process;
    private final Environment environment;
    private final CompletableFuture<URI> address = new CompletableFuture<>();

    private EmbeddedService(Process process, Environment environment) {
        this.process = process;
        this.environment = environment;
    }

    /**
     * Starts a service on a free port of loopback, and returns without waiting for it. Its jobs may use any of this
     * user's files.
     *
     * @param distribution the folder of an unpacked Pintail distribution
     */
    public static EmbeddedService start(Path distribution, Environment environment) {
        return serve(
                distribution,
                environment
                        .with("PINTAIL_HOST", "127.0.0.1")
                        .with("PINTAIL_PORT", "0")
                        .with("PINTAIL_EMBEDDED", "true"),
                line -> {});
    }

    /**
     * Starts a service on the host and port that the environment names, and returns without waiting for it.
     *
     * @param log given, on another thread, each line that the service prints once it is ready
     */
    public static EmbeddedService serve(Path distribution, Environment environment, Consumer<String> log) {
        ProcessBuilder builder =
                new ProcessBuilder(distribution.resolve("bin/pintail-service").toString()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        builder.environment().put("PINTAIL_EXIT_WITH_PARENT", "true");
        EmbeddedService service;
        try {
            service = new EmbeddedService(builder.start(), environment);
        } catch (IOException e) {
            throw notStarted(String.valueOf(e.getMessage()));
        }
        Thread reader = new Thread(() -> service.readOutput(log), "pintail-service-output");
        reader.setDaemon(true);
        reader.start();
        return service;
    }

    /**
     * Waits for the service to be ready, and returns its URL.
     *
     * @throws PintailException with the service's own reason, if it does not start
     */
    public URI address() {
        try {
            return address.get(START_LIMIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new PintailException(Failure.of(e));
        } catch (TimeoutException e) {
            throw notStarted("it was not ready after " + START_LIMIT.toSeconds() + " seconds");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new PintailException(ErrorCode.CANCELLED, "Interrupted while the service was starting", e);
        }
    }

    /** Waits as {@link #address} does, and returns a client that holds the service's token. */
    public ServiceClient client() {
        URI url = address();
        return new ServiceClient(url, environment.tokenFor(url)).givingUpAfter(PATIENCE);
    }

    /** Waits for the service to stop, and returns its exit code. */
    public int awaitExit() throws InterruptedException {
        return process.waitFor();
    }

    /** Stops the service, which cancels its jobs, and waits for it. One that does not stop in time is killed. */
    @Override
    public void close() {
        if (!address.isDone()) {
            // It looks at its standard input only once it is ready, and it has no job to settle before then.
            process.destroy();
        }
        try {
            process.getOutputStream().close();
            if (!process.waitFor(STOP_LIMIT.toMillis(), TimeUnit.MILLISECONDS)) {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            process.destroy();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void readOutput(Consumer<String> log) {
        // The JVM may print notices first, so the reason for a failed start is the last thing said, or all of an error.
        String reason = "it exited without giving a reason";
        try (BufferedReader output = process.inputReader(UTF_8)) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                if (address.isDone()) {
                    log.accept(line);
                } else if (line.startsWith(READY)) {
                    address.complete(URI.create(line.substring(READY.length()).strip()));
                } else if (!line.isBlank() && !line.startsWith("\t")) {
                    reason = reason.startsWith(ERROR) ? reason + "\n" + line : line;
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            reason = String.valueOf(e.getMessage());
        }
        address.completeExceptionally(notStarted(reason.replaceFirst("^" + ERROR, "")));
    }

    private static PintailException notStarted(String reason) {
        return new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "The service did not start: " + reason);
    }
}
