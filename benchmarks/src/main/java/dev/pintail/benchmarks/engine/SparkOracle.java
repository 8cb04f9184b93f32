package dev.pintail.benchmarks.engine;

import com.google.common.hash.Hashing;
import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Query;
import dev.pintail.protocol.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Spark's answers to tiny queries. Each is computed once and kept on disk, and Spark starts only if one is missing. */
public final class SparkOracle implements AutoCloseable {
    private final Setup setup;
    private final Path folder;
    private @Nullable Peer spark;

    public SparkOracle(Setup setup, Path folder) throws IOException {
        this.setup = setup;
        this.folder = Files.createDirectories(folder);
    }

    /** The query reads no file that changes while answers are kept, so its text and definitions say all that its answer depends on. */
    public synchronized Answer answer(Query query) {
        Path kept = folder.resolve(Hashing.sha256().hashUnencodedChars(query.definitions() + query.sql()) + ".json");
        try {
            if (!Files.exists(kept)) {
                if (spark == null) {
                    spark = new Peer(PeerCommands.sparkForTinyQueries(setup), setup.scratch());
                }
                Files.writeString(kept, Json.write(spark.measure(query).answer()));
            }
            return Json.read(Files.readString(kept), Answer.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() {
        if (spark != null) {
            spark.close();
        }
    }
}
