package dev.pintail.e2e.golden;

import dev.pintail.e2e.product.Jobs;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Runs golden files side by side on one service.
 *
 * @param folder an empty one that the service may write in
 */
public record GoldenRun(Path testsJar, Jobs jobs, JobSettings settings, Path folder) {
    private static final int SESSIONS = 2 * Runtime.getRuntime().availableProcessors();

    /** Found in files whose answers depend on the name of their schema, or on which others there are. */
    private static final Pattern NAMES_A_SCHEMA = Pattern.compile(
            "(?i)\\bdefault`?\\.|^(use|show|desc|describe)\\b|\\bcurrent_(database|schema)\\b|^create (schema|database|namespace)");

    /** Runs the files whose names are accepted, but for those that are left out. */
    public Report run(Predicate<String> names) throws IOException {
        ExecutorService sessions = Executors.newFixedThreadPool(SESSIONS);
        ExecutorService defaultSchema = Executors.newSingleThreadExecutor();
        try (Suite suite = new Suite(testsJar)) {
            TestTables tables = new TestTables(suite, jobs, folder);
            List<GoldenFile> files = suite.files(names);
            List<CompletableFuture<List<Verdict>>> replays = new ArrayList<>();
            for (GoldenFile file : files) {
                if (Omission.of(file).isEmpty()) {
                    Replay replay = new Replay(file, jobs, settings, tables);
                    replays.add(
                            namesASchema(file)
                                    ? CompletableFuture.supplyAsync(replay::inDefaultSchema, defaultSchema)
                                    : CompletableFuture.supplyAsync(() -> replay.inOwnSchema(newSchema()), sessions));
                }
            }
            return new Report(
                    files,
                    replays.stream().flatMap(replay -> replay.join().stream()).toList());
        } finally {
            sessions.shutdownNow();
            defaultSchema.shutdownNow();
        }
    }

    private static boolean namesASchema(GoldenFile file) {
        return file.queries().stream()
                .anyMatch(query -> NAMES_A_SCHEMA
                        .matcher(query.sql() + " " + query.schema())
                        .find());
    }

    private static String newSchema() {
        return "golden_" + UUID.randomUUID().toString().replace("-", "");
    }
}
