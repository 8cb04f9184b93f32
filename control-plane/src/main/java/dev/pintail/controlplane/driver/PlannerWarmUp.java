package dev.pintail.controlplane.driver;

import dev.pintail.planner.JobContext;
import dev.pintail.planner.Plan;
import dev.pintail.planner.Planner;
import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.Offer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** Loads the planner's classes while the service starts, by planning a query that reads nothing. */
public final class PlannerWarmUp {
    private static final String QUERY =
            "SELECT a, sum(b) AS total FROM VALUES (1, 2), (3, 4) AS t(a, b) WHERE b > 0 GROUP BY a ORDER BY total";

    private static final Thread THREAD = Planning.THREADS.newThread(PlannerWarmUp::plan);

    private PlannerWarmUp() {}

    /** Returns at once. */
    public static void start() {
        THREAD.setUncaughtExceptionHandler(
                (_, error) -> Logger.getLogger(PlannerWarmUp.class).info("The warm-up failed", error));
        THREAD.start();
    }

    /**
     * Jobs wait here before they plan. They would have to load the same classes anyway, and two threads that initialise
     * one library's classes at once can deadlock. A failure is left for the job to meet and report.
     */
    static void await() throws InterruptedException {
        THREAD.join();
    }

    private static void plan() {
        JobContext context = new JobContext(
                source -> {
                    throw new IllegalStateException("The warm-up reads no table");
                },
                Metastore.EMPTY,
                _ -> {
                    throw new IllegalStateException("The warm-up runs no stage");
                },
                new AtomicInteger()::incrementAndGet,
                List.of(Offer.LEAST),
                Instant.EPOCH,
                "nobody");
        if (Planner.plan(JobRequest.ofSql(QUERY, Map.of(), JobSettings.DEFAULT), context) instanceof Plan.Query query) {
            Json.write(query.stages().start(List.of(Optional.of(new Output.Answer()))));
        }
    }
}
