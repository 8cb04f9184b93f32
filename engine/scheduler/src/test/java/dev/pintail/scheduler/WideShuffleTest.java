package dev.pintail.scheduler;

import static dev.pintail.scheduler.Stages.read;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import java.util.List;
import org.junit.jupiter.api.Test;

class WideShuffleTest {
    private static final int WRITERS = 300;

    private final Bench bench = new Bench(2, "4g");

    @Test
    void aReaderIsGivenTheRosterAndItsTotalUnlessFewOutputsHaveItsRows() {
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", WRITERS, new Output.Shuffle(2)));
        Bench.Sent empty = bench.oldest();
        bench.succeed(empty, shuffled(0, 0));
        Bench.Sent rare = bench.oldest();
        bench.succeed(rare, shuffled(1, 7));
        bench.drain(shuffled(3, 0));
        bench.submit("a", read(1, List.of(0), 2, new Output.Answer()));

        assertThat(reader(0).upstream()).isEmpty();
        assertThat(reader(0).wide().getFirst().rows()).isEqualTo(1 + 3 * (WRITERS - 2));
        assertThat(outputs(reader(0)))
                .map(ToExecutor.Upstream::attempt)
                .hasSize(WRITERS - 1)
                .contains(rare.id())
                .doesNotContain(empty.id());
        assertThat(reader(1).wide()).isEmpty();
        assertThat(reader(1).upstream())
                .containsExactly(new ToExecutor.Upstream(0, rare.id(), "grpc://" + rare.executor(), 7));
    }

    @Test
    void theRosterAndTheTotalFollowOutputsThatAreMadeAgain() {
        startOneReader();
        Bench.Sent first = bench.oldest();
        AttemptId lost = outputs(first.task()).get(5).attempt();
        bench.lose(first, lost);
        Bench.Sent again = bench.oldest();
        bench.succeed(again, shuffled(10));

        assertThat(outputs(reader(0)))
                .map(ToExecutor.Upstream::attempt)
                .contains(again.id())
                .doesNotContain(lost);
        assertThat(reader(0).wide().getFirst().rows()).isEqualTo(10 + WRITERS - 1);
    }

    @Test
    void aDrainedHolderStaysForItsReadersAndLaterOnesAreSentToStorage() {
        startOneReader();
        Bench.Sent first = bench.oldest();
        String holder = first.executor().equals("executor-1") ? "executor-2" : "executor-1";
        bench.tell(new Event.DrainExecutor(holder));
        outputs(first.task()).stream()
                .filter(output -> output.address().equals("grpc://" + holder))
                .forEach(output -> bench.report(holder, new FromExecutor.Spooled(output.attempt(), "/spool")));
        assertThat(bench.dismissed()).isEmpty();

        bench.fail(first, ErrorCode.STORAGE_UNAVAILABLE);
        assertThat(bench.dismissed()).containsExactly(holder);
        bench.exit(holder, Bench.CRASH);
        bench.readyAll();
        assertThat(outputs(reader(0)))
                .map(ToExecutor.Upstream::address)
                .containsOnly("/spool", "grpc://" + first.executor());
    }

    private void startOneReader() {
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", WRITERS, new Output.Shuffle(1)));
        bench.drain(shuffled(1));
        bench.submit("a", read(1, List.of(0), 1, new Output.Answer()));
    }

    private ToExecutor.RunTask reader(int task) {
        return bench.running().stream()
                .map(Bench.Sent::task)
                .filter(order -> order.id().stage() == 1 && order.id().task() == task)
                .findFirst()
                .orElseThrow();
    }

    private static List<ToExecutor.Upstream> outputs(ToExecutor.RunTask task) {
        return task.wide().getFirst().roster().upstream(0);
    }
}
