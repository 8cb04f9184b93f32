package dev.pintail.controlplane.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import com.google.common.base.Suppliers;
import dev.pintail.controlplane.cluster.FinishedStage;
import dev.pintail.controlplane.cluster.JobRun;
import dev.pintail.planner.JobContext;
import dev.pintail.planner.Planner;
import dev.pintail.protocol.catalog.Metastore;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.Offer;
import dev.pintail.scheduler.Legacy;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PlanningTest {
    private static final Fragment PROBE = new Fragment("", List.of(), List.of(), new Output.Answer(), false);

    @AutoClose
    private final Planning planning = new Planning(Suppliers.memoize(ThreadNamingRun::new));

    @Test
    void probesRunOnTheDriversThreadUnderIdsOfTheirOwn() throws InterruptedException {
        String driver = Thread.currentThread().getName();

        assertThat(planning.call(() -> List.of(
                        planning.probe(PROBE, List.of()).getFirst(),
                        planning.probe(PROBE, List.of()).getFirst())))
                .containsExactly(List.of("1", driver), List.of("2", driver));
    }

    @Test
    void anErrorInAStepReachesTheDriver() {
        assertThatThrownBy(() -> planning.call(PlanningTest::recurse)).isInstanceOf(StackOverflowError.class);
    }

    @Test
    void theDriverCanLeaveAStepThatIgnoresInterrupts() {
        Thread driver = Thread.currentThread();
        CompletableFuture<String> stuck = new CompletableFuture<>();

        assertThatThrownBy(() -> planning.call(() -> {
                    driver.interrupt();
                    return stuck.join();
                }))
                .isInstanceOf(InterruptedException.class);
        stuck.complete("");
    }

    @Test
    void aPlannerThatRunsAwayIsRefusedAndItsThreadEnds() throws InterruptedException {
        JobRequest request = JobRequest.ofSql("SELECT 1", Map.of(), JobSettings.DEFAULT);
        JobContext context = new JobContext(
                _ -> fail("It reads no table"),
                Metastore.EMPTY,
                _ -> fail("It runs no sub-job"),
                () -> 1,
                List.of(Offer.LEAST),
                Instant.EPOCH,
                "nobody");
        CompletableFuture<Thread> planner = new CompletableFuture<>();

        try (Planning impatient = new Planning(ThreadNamingRun::new, Duration.ZERO)) {
            assertThatThrownBy(() -> impatient.call(() -> {
                        planner.complete(Thread.currentThread());
                        return Stream.generate(() -> Planner.plan(request, context))
                                .count();
                    }))
                    .hasMessageContaining("of processor time to plan");
        }

        assertThat(planner.join().join(Duration.ofSeconds(30))).isTrue();
    }

    private static int recurse() {
        return recurse() + 1;
    }

    /** Answers a stage with its id and the name of the thread that waited for it. */
    private static final class ThreadNamingRun implements JobRun {
        private final Queue<Stage> submitted = new ArrayDeque<>();

        @Override
        public List<Offer> offers() {
            return List.of(Offer.LEAST);
        }

        @Override
        public void submit(Stage stage, List<Legacy> legacy) {
            submitted.add(stage);
        }

        @Override
        public boolean isRedoing() {
            return false;
        }

        @Override
        public FinishedStage awaitFinished() {
            int id = submitted.remove().id();
            List<String> row =
                    List.of(Integer.toString(id), Thread.currentThread().getName());
            return new FinishedStage(id, new Product(1, List.of(), List.of(row), List.of()), Demand.LEAST);
        }

        @Override
        public void close() {}
    }
}
