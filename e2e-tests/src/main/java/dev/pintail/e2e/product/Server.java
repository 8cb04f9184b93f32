package dev.pintail.e2e.product;

import dev.pintail.sdk.Session;
import dev.pintail.sdk.SessionBuilder;
import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running {@code pintail server}.
 *
 * @param started its process, unless someone else started it
 */
public record Server(Pintail pintail, @Nullable Invocation started, URI url) implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("(http://[\\w.]+:\\d+)\\D");

    /** Starts a server on a free port, and waits until it listens. */
    public static Server start(Pintail pintail, String... options) {
        Invocation invocation = pintail.start(Stream.concat(Stream.of("server", "--port", "0"), Stream.of(options))
                .toArray(String[]::new));
        try {
            invocation.awaitUntil(
                    "the server printed its URL", () -> printedUrl(invocation).isPresent());
            return new Server(pintail, invocation, printedUrl(invocation).orElseThrow());
        } catch (RuntimeException e) {
            invocation.close();
            throw e;
        }
    }

    /** Someone else's server, which closing leaves running. Its token is found as the command would find it. */
    public static Server at(URI url, Pintail pintail) {
        return new Server(pintail.with("PINTAIL_TOKEN", Environment.system().tokenFor(url)), null, url);
    }

    public Invocation invocation() {
        return Objects.requireNonNull(started, "The server was started by someone else");
    }

    /** The command, pointed at this server and run in the folder. */
    public Pintail command(Path folder) {
        return pintail.with("PINTAIL_URL", url.toString()).in(folder);
    }

    public String token() {
        return new Environment(pintail.environment()).tokenFor(url);
    }

    public Jobs jobs() {
        return new Jobs(new ServiceClient(url, token()));
    }

    /** Opens a session with these settings, for the caller to close. */
    public Session connect(SessionBuilder settings) {
        return settings.connect(url, token());
    }

    @Override
    public void close() {
        if (started != null) {
            started.close();
        }
    }

    private static Optional<URI> printedUrl(Invocation invocation) {
        return URL.matcher(invocation.written()).results().findFirst().map(match -> URI.create(match.group(1)));
    }
}
