package dev.pintail.benchmarks.engine;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;

/** A folder that S3Proxy serves on loopback as every bucket, with a delay added to each request. */
public final class ServedFolder implements AutoCloseable {
    private final String key = UUID.randomUUID().toString();
    private final Setup setup;
    private final Path folder;
    private final Process server;
    private final String url;

    public ServedFolder(Setup setup, Path folder, Duration delay) throws IOException {
        this.setup = setup;
        this.folder = folder;
        server = new ProcessBuilder(PeerCommands.s3Server(setup, folder, delay, key))
                .redirectError(setup.scratch().resolve("s3.log").toFile())
                .start();
        url = "http://127.0.0.1:" + Integer.parseInt(reply());
    }

    /**
     * Starts Spark or Pintail, which then reads from the server every table that a query has within the folder. Pintail
     * is given another bucket for each query, so nothing that it has cached is of use. Spark caches no data.
     */
    public Engine start(Contender contender) throws IOException {
        Pintail pintail = setup.pintail()
                .with(Map.of(
                        "AWS_ENDPOINT_URL", url,
                        "AWS_REGION", "us-east-1",
                        "AWS_ACCESS_KEY_ID", key,
                        "AWS_SECRET_ACCESS_KEY", key));
        Supplier<String> freshBucket = () -> "s3://" + UUID.randomUUID();
        return switch (contender) {
            case SPARK ->
                new Remote(
                        new Peer(PeerCommands.sparkWithS3(setup, url, key), setup.scratch()),
                        folder,
                        () -> "s3a://data");
            case PINTAIL_2 -> new Remote(new PintailEngine(pintail, Jobs.executors(2)), folder, freshBucket);
            case PINTAIL -> new Remote(new PintailEngine(pintail, JobSettings.DEFAULT), folder, freshBucket);
            case COMET, DUCKDB -> throw new IllegalArgumentException(contender.title() + " is not set up for S3");
        };
    }

    /** What the server has done so far. */
    public Traffic traffic() {
        try {
            server.outputWriter(StandardCharsets.UTF_8).append('\n').flush();
            List<String> counts = Splitter.on(' ').splitToList(reply());
            return new Traffic(
                    Long.parseLong(counts.get(0)),
                    new DataSize(Long.parseLong(counts.get(1))),
                    server.info().totalCpuDuration().orElseThrow());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        server.destroy();
    }

    private String reply() throws IOException {
        return Objects.requireNonNull(
                server.inputReader(StandardCharsets.UTF_8).readLine(), "The S3 server has exited");
    }

    /** Requests, the bytes of objects that they asked for, and the CPU time that the server took. */
    public record Traffic(long requests, DataSize bytes, Duration cpuTime) {
        public Traffic since(Traffic earlier) {
            return new Traffic(requests - earlier.requests, bytes.minus(earlier.bytes), cpuTime.minus(earlier.cpuTime));
        }
    }

    private record Remote(Engine engine, Path folder, Supplier<String> bucket) implements Engine {
        @Override
        public Measurement measure(Query query) {
            String root = bucket.get();
            return engine.measure(new Query(
                    query.sql(),
                    query.definitions(),
                    Map.copyOf(Maps.transformValues(
                            query.tables(), path -> root + "/" + folder.relativize(Path.of(path))))));
        }

        @Override
        public List<ProcessHandle> processes() {
            return engine.processes();
        }

        @Override
        public void close() {
            engine.close();
        }
    }
}
