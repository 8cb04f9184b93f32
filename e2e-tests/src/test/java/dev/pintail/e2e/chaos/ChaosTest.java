package dev.pintail.e2e.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.cluster.Schema;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.e2e.support.S3Area;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.storage.FaultyS3;
import dev.pintail.storage.S3Server;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Runs mixed jobs on two replicas while their processes are killed and frozen and S3 misbehaves. {@code
 * -Dpintail.chaos.jobs=N} and {@code -Dpintail.chaos.seed=N} choose another run. The seed fixes the jobs and the faults,
 * but not how they interleave.
 */
@EndToEnd
@Tag("slow")
class ChaosTest {
    private static final int JOBS = Integer.getInteger("pintail.chaos.jobs", 16);
    private static final long SEED = Long.getLong("pintail.chaos.seed", 1);
    private static final int CLIENTS = 4;
    private static final double FAULTY_REQUESTS = 0.02;
    private static final Duration STALL = Duration.ofSeconds(1);

    private final Testbed testbed;

    ChaosTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS) // Each wait has a guard of its own, which says what hung.
    void everyJobEndsWithTheRightAnswerAndLeavesNothingBehind() throws Exception {
        S3Area depot = (S3Area) testbed.area(Place.S3);
        S3Area data = (S3Area) testbed.area(Place.S3);
        Ledger ledger = new Ledger(data);
        try (FaultyS3 s3 = new FaultyS3(S3Server.url(), STALL);
                Schema schema =
                        new Schema(Requirements.variable("PINTAIL_TEST_DATABASE_URL"), "chaos_" + System.nanoTime());
                Replicas replicas = new Replicas(
                        testbed,
                        Map.of(
                                "AWS_ENDPOINT_URL", s3.url().toString(),
                                "PINTAIL_STORAGE", depot.path(""),
                                "PINTAIL_DATABASE_URL", schema.url()));
                Clients clients = new Clients(replicas, new Workload(data, ledger), SEED)) {
            s3.follow(FaultyS3.Policy.seeded(SEED, FAULTY_REQUESTS));
            Saboteur saboteur = new Saboteur(replicas, clients, new Random(SEED));
            clients.start(CLIENTS, JOBS);
            for (int done = 0; done < JOBS; done += CLIENTS) {
                clients.letStart(Math.min(CLIENTS, JOBS - done));
                saboteur.strike();
            }
            Clients.Outcomes outcomes = clients.finish();
            s3.follow(FaultyS3.Policy.NONE);

            System.out.printf(
                    "Seed %d: %d jobs right, %d wrong, %d ended in an error%nFaults: %s%nS3 faults: %s%n%s%n",
                    SEED,
                    outcomes.right().size(),
                    outcomes.wrong().size(),
                    outcomes.errors().size(),
                    saboteur.dealt(),
                    s3.injected(),
                    Resumptions.report(replicas, saboteur.blowsToLeaders()));
            assertThat(outcomes.wrong()).as("wrong answers").isEmpty();
            ledger.assertAllRowsAreThereOnce();
            assertThat(outcomes.errors()).as("jobs that ended in an error").isEmpty();
            assertThat(outcomes.right()).hasSize(JOBS);
            Leftovers.assertNone(replicas, depot, data);
        }
    }
}
