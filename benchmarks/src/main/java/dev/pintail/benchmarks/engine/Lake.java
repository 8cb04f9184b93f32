package dev.pintail.benchmarks.engine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.UUID;

/** An Iceberg REST catalogue on loopback, and a Spark that has it for its default catalogue. */
public final class Lake implements AutoCloseable {
    private final String token = UUID.randomUUID().toString();
    private final Process server;
    private final String url;
    private final Peer spark;

    public Lake(Setup setup) throws IOException {
        server = new ProcessBuilder(PeerCommands.restCatalog(setup, token))
                .redirectError(setup.scratch().resolve("rest.log").toFile())
                .start();
        url = Objects.requireNonNull(
                server.inputReader(StandardCharsets.UTF_8).readLine(), "The REST catalogue did not start");
        spark = new Peer(PeerCommands.sparkWithIceberg(setup, url, token), setup.scratch());
    }

    public String url() {
        return url;
    }

    /** The only one that the catalogue accepts. */
    public String token() {
        return token;
    }

    public Engine spark() {
        return spark;
    }

    @Override
    public void close() {
        spark.close();
        server.destroy();
    }
}
