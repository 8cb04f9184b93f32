package dev.pintail.scheduler;

import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.read;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static dev.pintail.scheduler.Stages.withMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Bench.Sent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    private static final Output ANSWER = new Output.Answer();

    @Test
    void sumsProductsInTaskOrderWhateverOrderTasksEndIn() {
        Bench bench = new Bench(3, "4g");
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 3, ANSWER));
        bench.running()
                .reversed()
                .forEach(
                        sent -> bench.succeed(sent, answered("task " + sent.id().task())));

        Product product = bench.ordered(Command.StageFinished.class).getFirst().product();
        assertThat(product.rows()).isEqualTo(3);
        assertThat(product.answer()).containsExactly(List.of("task 0"), List.of("task 1"), List.of("task 2"));
        assertThat(product.files()).map(Product.WrittenFile::location).containsExactly("task 0", "task 1", "task 2");
        assertThat(bench.ordered(Command.StageChanged.class).getLast().status())
                .isEqualTo(new StageStatus(0, "scan t", List.of(), 3, 0, 3, List.of("executor-1"), 3, Metrics.NONE));
    }

    @Test
    void readersGoToTheirDataAndNameOnlyOutputsWithRows() {
        Bench bench = new Bench(2, "4g");
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", 2, new Output.Shuffle(2)));
        Sent first = bench.running().get(0);
        Sent second = bench.running().get(1);
        bench.succeed(first, shuffled(0, 9));
        bench.succeed(second, shuffled(5, 1));
        bench.submit("a", read(1, List.of(0), 2, ANSWER));

        Map<Integer, Sent> readers = bench.running().stream().collect(Collectors.toMap(s -> s.id().task(), s -> s));
        assertThat(bench.ordered(Command.StageFinished.class).getFirst().product())
                .isEqualTo(shuffled(5, 10));
        assertThat(readers.get(0).executor()).isEqualTo(second.executor());
        assertThat(readers.get(1).executor()).isEqualTo(first.executor());
        assertThat(readers.get(0).task().upstream())
                .containsExactly(new ToExecutor.Upstream(0, second.id(), "grpc://" + second.executor(), 5));
        assertThat(readers.get(1).task().upstream())
                .map(ToExecutor.Upstream::rows)
                .containsExactly(9L, 1L);
    }

    @Test
    void splitsGoBackToTheExecutorThatReadThem() {
        Bench bench = new Bench(2, "4g");
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", 6, ANSWER));
        Map<Integer, String> readers = new HashMap<>();
        for (int position : new int[] {1, 1, 0, 1, 0, 0}) {
            Sent sent = bench.running().get(position);
            readers.put(sent.id().task(), sent.executor());
            bench.succeed(sent, answered(""));
        }
        bench.close("a");
        bench.open("b", 2);
        bench.submit("b", scan(0, "t", 6, ANSWER));

        assertThat(bench.drain(answered("")))
                .hasSize(6)
                .allSatisfy(sent -> assertThat(sent.executor())
                        .isEqualTo(readers.get(sent.id().task())));
    }

    @Test
    void spreadsAStageThoughOneExecutorHasRoomForAllOfIt() {
        Bench bench = new Bench(12, "12g");
        bench.openReady("a", 3);
        bench.submit("a", scan(0, "t", 3, ANSWER));

        assertThat(bench.running()).map(Sent::executor).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void aLateJobGetsHalfTheCores() {
        Bench bench = new Bench(4, "4g");
        bench.openReady("early", 1);
        bench.submit("early", scan(0, "t", 100, ANSWER));
        bench.open("late", 1);
        bench.submit("late", scan(0, "u", 100, ANSWER));
        bench.running().forEach(sent -> bench.succeed(sent, answered("")));

        assertThat(bench.running())
                .map(sent -> sent.id().job())
                .containsExactlyInAnyOrder("early", "early", "late", "late");
    }

    @Test
    void anExecutorDrainsForATaskThatNeedsAllOfIt() {
        Bench bench = new Bench(4, "4g");
        bench.openReady("many", 1);
        bench.submit("many", scan(0, "t", 100, ANSWER));
        bench.open("whole", 1);
        bench.submit("whole", withMemory(scan(0, "u", 1, ANSWER), "64g"));
        bench.running().forEach(sent -> bench.succeed(sent, answered("")));

        assertThat(bench.oldest().id().job()).isEqualTo("whole");
        assertThat(bench.oldest().task().cores()).isEqualTo(4);
        assertThat(bench.oldest().task().memory())
                .isEqualTo(Slots.of(Bench.size(4, "4g")).memory());
    }

    @Test
    void aLargeTaskIsNotPassedOverByJobsThatComeLater() {
        Bench bench = new Bench(2, "8g");
        bench.run("large", scan(0, "t", 1, ANSWER));
        bench.run("earlier", scan(0, "u", 1, ANSWER));
        bench.succeed(bench.oldest(), answered(""));
        bench.submit("large", withMemory(scan(1, "t", 1, ANSWER), "4g"));
        bench.run("later", withMemory(scan(0, "u", 1, ANSWER), "1g"));
        bench.succeed(bench.oldest(), answered(""));

        assertThat(bench.running()).map(sent -> sent.id().job()).containsExactly("large");
    }

    @Test
    void aShortJobGetsPastALongOneThatHasEverySlot() {
        Bench bench = new Bench(2, "8g");
        bench.run("long", Stages.withCores(scan(0, "t", 1, ANSWER), 2));
        bench.run("short", scan(0, "u", 1, ANSWER));

        assertThat(bench.running()).map(sent -> sent.id().job()).containsExactly("long", "short");
        assertThat(bench.status().executors())
                .singleElement()
                .matches(executor -> !executor.grantedMemory().exceeds(executor.taskMemory()));
    }

    @Test
    void aJobThatNeedsMoreMemoryThanIsFreeQueuesAndSaysSo() {
        Bench bench = new Bench(2, "8g");
        bench.run("long", Stages.withCores(scan(0, "t", 1, ANSWER), 2));
        bench.run("hungry", withMemory(scan(0, "u", 1, ANSWER), "2g"));
        assertThat(bench.running()).hasSize(1);
        assertThat(bench.waitingFor()).get().asString().contains("Queued behind other jobs", "8.0 GiB");

        bench.succeed(bench.oldest(), answered(""));
        bench.pass(Duration.ofSeconds(1));
        assertThat(bench.running()).map(sent -> sent.id().job()).containsExactly("hungry");
        assertThat(bench.waitingFor()).isEmpty();
    }

    @Test
    void leavesCoresUnusedRatherThanStarveTasksOfMemory() {
        Bench bench = new Bench(64, "768m");
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 64, ANSWER));

        assertThat(bench.running()).hasSize(2);
    }

    @Test
    void runsTensOfThousandsOfTasks() {
        Bench bench = new Bench(64, "64g");
        bench.openReady("a", 8);
        bench.submit("a", scan(0, "t", 30_000, new Output.Shuffle(16)));
        bench.drain(shuffled(LongStream.rangeClosed(1, 16).toArray()));
        bench.submit("a", read(1, List.of(0), 16, ANSWER));

        assertThat(bench.running())
                .hasSize(16)
                .allMatch(sent ->
                        sent.task().wide().getFirst().roster().upstream(0).size() == 30_000);
    }
}
