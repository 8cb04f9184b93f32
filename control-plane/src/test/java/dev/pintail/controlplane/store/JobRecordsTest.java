package dev.pintail.controlplane.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.insight.MadeUpJob;
import dev.pintail.controlplane.store.AttemptQuery.Order;
import dev.pintail.controlplane.store.AttemptQuery.Sort;
import dev.pintail.protocol.job.AttemptPage;
import dev.pintail.protocol.job.AttemptStatus;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Timeline;
import dev.pintail.protocol.task.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobRecordsTest {
    private static final Instant NOON = Instant.parse("2030-05-06T12:00:00Z");

    @Nested
    class OnSqlite extends Contract {
        @BeforeEach
        void connect(@TempDir Path folder) throws IOException {
            use(Database.sqlite(Home.open(folder)));
        }
    }

    @Nested
    class OnPostgresql extends Contract {
        @AutoClose
        private TestSchema schema;

        @BeforeEach
        void connect() throws SQLException {
            schema = new TestSchema();
            use(schema.connect());
        }
    }

    abstract static class Contract {
        @AutoClose
        private Database database;

        private JobStore store;

        void use(Database opened) {
            database = opened;
            store = new JobStore(opened);
        }

        @Test
        void searchesForTextAsItIs() {
            new MadeUpJob("percent", "SELECT '100%' AS a_b", NOON).store(store, JobState.SUCCEEDED);
            new MadeUpJob("plain", "SELECT '1000' AS aXb", NOON).store(store, JobState.FAILED);
            new MadeUpJob("odd", "SELECT 'ÉTÉ!\\\0'\nFROM   hidden", NOON).store(store, JobState.SUCCEEDED);

            assertThat(found("100%")).containsExactly("percent");
            assertThat(found("A_B")).containsExactly("percent");
            assertThat(found("été!\\\0")).containsExactly("odd");
            assertThat(found("from hidden")).containsExactly("odd");
            assertThat(found("ada@laptop")).hasSize(3);
            assertThat(found("' OR 1=1 --")).isEmpty();
            assertThat(found("100", JobState.FAILED, JobState.RUNNING)).containsExactly("plain");
        }

        @Test
        void pagesAndSortsAStagesAttempts() {
            new MadeUpJob("a", "SELECT", NOON)
                    .stage(2, seconds(100))
                    .stage(2, seconds(3, 9, 1, 9, 5))
                    .store(store, JobState.SUCCEEDED);

            AttemptPage page = store.attempts().page("a", new AttemptQuery(2, Sort.TIME, Order.DESCENDING, 1, 3), NOON);

            assertThat(page.total()).isEqualTo(5);
            assertThat(page.attempts())
                    .extracting(attempt -> attempt.id().task())
                    .containsExactly(3, 4, 0);
            for (Sort sort : Sort.values()) {
                assertThat(store.attempts()
                                .page("a", new AttemptQuery(null, sort, Order.ASCENDING, 0, 9), NOON)
                                .attempts())
                        .hasSize(6);
            }
        }

        @Test
        void drawsFewAttemptsOneByOne() {
            JobStatus job = new MadeUpJob("a", "SELECT", NOON)
                    .stage(2, seconds(1, 5, 2))
                    .store(store, JobState.SUCCEEDED);

            assertThat(store.attempts().timeline(job, NOON).lanes())
                    .containsExactly(
                            new Timeline.Lane(
                                    "executor-1",
                                    0,
                                    List.of(
                                            new Timeline.Bar(1, 0, 1, 0, 0, 0, 1000),
                                            new Timeline.Bar(1, 2, 1, 0, 0, 1000, 3000))),
                            new Timeline.Lane("executor-1", 1, List.of(new Timeline.Bar(1, 1, 1, 0, 0, 0, 5000))));
        }

        @Test
        void mergesManyAttemptsAndLosesNone() {
            List<Duration> times = new Random(1)
                    .ints(2500, 1, 900)
                    .mapToObj(Duration::ofMillis)
                    .toList();
            JobStatus job = new MadeUpJob("a", "SELECT", NOON)
                    .stage(8, times)
                    .stage(8, times)
                    .store(store, JobState.SUCCEEDED);

            List<Timeline.Bar> bars = store.attempts().timeline(job, NOON).lanes().stream()
                    .flatMap(lane -> lane.bars().stream())
                    .toList();

            assertThat(bars).hasSizeBetween(Timeline.MOST_BARS / 2, Timeline.MOST_BARS);
            assertThat(bars.stream().mapToInt(Timeline.Bar::attempts).sum()).isEqualTo(5000);
        }

        @Test
        void aLateSaveUndoesNothing() {
            JobStatus job =
                    new MadeUpJob("a", "SELECT", NOON).stage(1, seconds(1)).store(store, JobState.SUCCEEDED);
            AttemptStatus ended = attempts().getFirst();
            AttemptStatus running = new AttemptStatus(
                    ended.id(), ended.executor(), 1, ended.memory(), NOON, null, 0, Metrics.NONE, List.of(), null);

            store.save(new Snapshot(Snapshot.of(job).detail(), List.of(new PlacedAttempt(running, 0, 0))));

            assertThat(attempts()).containsExactly(ended);
            assertThat(store.detail("a").orElseThrow().stages()).hasSize(1);
        }

        @Test
        void aForgottenJobLeavesNothing() {
            new MadeUpJob("a", "SELECT", NOON).stage(1, seconds(1)).store(store, JobState.SUCCEEDED);

            store.forgetJobsEndedBefore(NOON.plusSeconds(60));

            assertThat(attempts()).isEmpty();
            assertThat(store.detail("a")).isEmpty();
        }

        @Test
        void aJobIsNotForgottenWhileItsOutputIsInDoubt() {
            new MadeUpJob("a", "SELECT", NOON).store(store, JobState.FAILED);
            database.update("UPDATE jobs SET pending_output = '{}'");

            store.forgetJobsEndedBefore(NOON.plusSeconds(60));
            assertThat(store.find("a")).isPresent();
            store.clearPendingOutput("a");
            store.forgetJobsEndedBefore(NOON.plusSeconds(60));
            assertThat(store.find("a")).isEmpty();
        }

        private List<AttemptStatus> attempts() {
            return store.attempts()
                    .page("a", new AttemptQuery(null, Sort.TASK, Order.ASCENDING, 0, 9), NOON)
                    .attempts();
        }

        private List<String> found(String search, JobState... states) {
            return store.newest(9, new JobFilter(search, Set.of(states), null, null), null).stream()
                    .map(job -> job.status().id())
                    .toList();
        }

        private static List<Duration> seconds(int... times) {
            return IntStream.of(times).mapToObj(Duration::ofSeconds).toList();
        }
    }
}
