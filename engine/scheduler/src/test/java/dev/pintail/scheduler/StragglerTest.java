package dev.pintail.scheduler;

import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.cluster.ExecutorStatus;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Code;
import dev.pintail.protocol.stage.Demand;
import dev.pintail.protocol.stage.Fragment;
import dev.pintail.protocol.stage.Input;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Portion;
import dev.pintail.protocol.stage.Slice;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Bench.Sent;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class StragglerTest {
    private static final Stage STAGE = scan(0, "t", 2, new Output.Answer());

    private final Bench bench = new Bench(4, "4g");

    @Test
    void aStragglerIsDoubledOnAnotherExecutorAndTheFirstToFinishWins() {
        Sent slow = finishAllButOne(STAGE);

        bench.pass(Duration.ofSeconds(4));
        assertThat(bench.running()).hasSize(1);
        bench.pass(Duration.ofMinutes(1));

        assertThat(bench.running()).hasSize(2);
        Sent second = bench.running().getLast();
        assertThat(second.id().task()).isEqualTo(slow.id().task());
        assertThat(second.executor()).isNotEqualTo(slow.executor());

        bench.succeed(second, answered("second"));
        bench.succeed(slow, answered("slow"));

        assertThat(bench.told(new ToExecutor.CancelTask(slow.id()))).containsExactly(slow.executor());
        assertThat(bench.ordered(Command.StageFinished.class))
                .singleElement()
                .extracting(stage -> stage.product().answer())
                .isEqualTo(List.of(List.of("quick"), List.of("second")));
    }

    @Test
    void codeThatIsRunForItsEffectsIsNeverDoubled() {
        Code code = new Code(new Artifact("0".repeat(64)), List.of(), "foreach").runForEffect();
        Fragment fragment = new Fragment(
                "",
                List.of(new Input.FromJava(code, "", List.of(), List.of(), List.of())),
                List.of(),
                new Output.Answer(),
                false);
        finishAllButOne(new Stage(
                0, "", fragment, Collections.nCopies(2, new Slice(List.of(new Portion.Derived()))), Demand.LEAST));

        bench.pass(Duration.ofMinutes(10));

        assertThat(bench.running()).hasSize(1);
    }

    @Test
    void aFrozenExecutorIsStoppedAndWhatItSaysLaterIsIgnored() {
        Sent frozen = finishAllButOne(scan(0, "t", 2, new Output.Answer()));
        bench.freeze(frozen.executor());

        bench.pass(Bench.TIMEOUTS.silence().plusSeconds(1));
        bench.succeed(frozen, answered("late"));

        assertThat(bench.ordered(Command.StopExecutor.class))
                .containsExactly(new Command.StopExecutor(frozen.executor()));
        assertThat(bench.ordered(Command.StageFinished.class)).isEmpty();
    }

    @Test
    void anExecutorThatCannotBeStoppedIsWrittenOffAndReplaced() {
        bench.openReady("a", 1);
        bench.freeze("executor-1");

        bench.pass(Bench.TIMEOUTS.silence().plus(Bench.TIMEOUTS.cancel()).plusSeconds(1));

        assertThat(bench.reasons()).contains("Executor executor-1 did not answer for 20 s, so it is frozen or cut off");
        assertThat(bench.status().executors()).map(ExecutorStatus::id).containsExactly("executor-2");
    }

    private Sent finishAllButOne(Stage stage) {
        bench.openReady("a", 2);
        bench.submit("a", stage);
        bench.succeed(bench.oldest(), answered("quick"));
        return bench.oldest();
    }
}
