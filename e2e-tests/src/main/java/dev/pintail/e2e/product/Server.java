package dev.pintail.e2e.product;

import dev.pintail.sdk.client.Environment;
import dev.pintail.sdk.client.ServiceClient;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** A running {@code pintail server}. */
public record Server(Pintail pintail, Invocation invocation, URI url) implements AutoCloseable {
    private static final Pattern URL = Pattern.compile("(http://[\\w.]+:\\d+)\\D");

    /** Starts a server on a free port, and waits until it listens. */
    public static Server start(Pintail pintail) {
        Invocation invocation = pintail.start("server", "--port", "0");
        try {
            invocation.awaitUntil(
                    "the server printed its URL", () -> printedUrl(invocation).isPresent());
            return new Server(pintail, invocation, printedUrl(invocation).orElseThrow());
        } catch (RuntimeException e) {
            invocation.close();
            throw e;
        }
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

    @Override
    public void close() {
        invocation.close();
    }

    private static Optional<URI> printedUrl(Invocation invocation) {
        return URL.matcher(invocation.written()).results().findFirst().map(match -> URI.create(match.group(1)));
    }
}
