package dev.pintail.scheduler;

import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static dev.pintail.scheduler.Stages.tallied;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.task.Tally;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Bench.Sent;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What the scheduler does for stages that run users' code. */
class UserCodeTest {
    private static final Output ANSWER = new Output.Answer();
    private static final Failure HEAP = new Failure(ErrorCode.OUT_OF_MEMORY, "It used up its heap");

    private final Bench bench = new Bench(2, "4g");

    @Test
    void aJavaInputIsGivenNoShuffleOfItsOwn() {
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 1, new Output.Shuffle(1)));
        bench.drain(shuffled(5));
        Code code = new Code(new Artifact("0".repeat(64)), List.of(), "map");
        List<Input> inputs = List.of(
                new Input.FromStage(0, List.of()), new Input.FromJava(code, "", List.of(0), List.of(), List.of()));
        Slice slice = new Slice(List.of(new Portion.Partitions(0, 1), new Portion.Derived()));
        bench.submit(
                "a",
                new Stage(1, "map", new Fragment("", inputs, List.of(), ANSWER, false), List.of(slice), Demand.LEAST));

        assertThat(bench.oldest().task().upstream())
                .map(ToExecutor.Upstream::input)
                .containsExactly(0);
    }

    @Test
    void aTaskWhoseOutputIsLostAddsToAccumulatorsOnceButCostsTwice() {
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 3, new Output.Shuffle(1)));
        bench.fail(bench.oldest(), ErrorCode.STORAGE_UNAVAILABLE);
        win(bench.oldest());
        bench.exit("executor-1", Bench.CRASH);
        bench.readyAll();
        while (!bench.running().isEmpty()) {
            win(bench.oldest());
        }

        Metrics metrics =
                bench.ordered(Command.StageChanged.class).getLast().status().metrics();
        assertThat(metrics.accumulators()).isEqualTo(Map.of("tasks", new Tally(3, 1 + 2, 0)));
        assertThat(metrics.taskTime()).hasMillis(4);
    }

    @Test
    void passesOnLinesOnlyWhileTheirAttemptRuns() {
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 1, ANSWER));
        Sent sent = bench.oldest();
        bench.print(sent, "in time");
        bench.succeed(sent, answered(""));
        bench.close("a");
        bench.print(sent, "too late");

        assertThat(bench.ordered(Command.Printed.class))
                .containsExactly(new Command.Printed("a", new FromExecutor.TaskPrinted(sent.id(), "in time")));
    }

    @Test
    void aTaskThatExhaustsTheHeapIsTriedOnceAlone() {
        bench.openReady("a", 1);
        bench.submit("a", scan(0, "t", 2, ANSWER));
        bench.exit("executor-1", HEAP);
        bench.readyAll();
        assertThat(bench.running()).hasSize(1);
        bench.exit("executor-2", HEAP);

        assertThat(bench.failures()).map(Failure::code).containsExactly(ErrorCode.OUT_OF_MEMORY);
    }

    @Test
    void aKeptFileGoesBackToTheExecutorThatReadItLast() {
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "other", 1, ANSWER));
        bench.submit("a", scan(1, "kept.arrow", 1, ANSWER));
        String reader = bench.drain(answered("")).getLast().executor();
        bench.close("a");
        bench.open("b", 2);
        bench.submit("b", scan(0, "kept.arrow", 1, ANSWER));

        assertThat(bench.oldest().executor()).isEqualTo(reader).isEqualTo("executor-2");
    }

    private void win(Sent sent) {
        bench.succeed(sent, shuffled(1), tallied(sent.id().task()));
    }
}
