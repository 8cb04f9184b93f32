package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.CRASH;
import static dev.pintail.scheduler.Stages.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.Offer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScalingTest {
    private final Bench bench = new Bench(2, "3g");

    @Test
    void dividesThePool() {
        Capacity pool = Capacity.of(Bench.size(2, "3g"));
        assertThat(pool.terms(Capacity.DEFAULT_TENANT, JobSettings.DEFAULT).offers())
                .containsExactly(new Offer(1, pool.limit()));
        assertThat(pool.terms(Capacity.DEFAULT_TENANT, new JobSettings(null, 3, null, null))
                        .offers())
                .containsExactly(new Offer(3, Bench.SMALL));
        assertThatThrownBy(() -> bench.open("a", 5))
                .isInstanceOf(PintailException.class)
                .hasMessageContainingAll("768.0 MiB", "3.0 GiB", "enough for 4, not 5");
    }

    @Test
    void tasksWaitForEveryExecutor() {
        bench.open("a", 2);
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(2);
        bench.submit("a", scan(0, "t", 2, new Output.Answer()));
        bench.ready("executor-1");
        assertThat(bench.running()).isEmpty();
        bench.ready("executor-2");
        assertThat(bench.running()).hasSize(2);
    }

    @Test
    void reusesExecutorsAndStopsThemWhenIdle() {
        bench.openReady("a", 1);
        bench.close("a");
        bench.open("b", 1);
        bench.close("b");
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(1);
        bench.pass(Bench.TIMEOUTS.idle().minusMillis(1));
        assertThat(bench.dismissed()).isEmpty();
        bench.pass(Duration.ofMillis(1));
        assertThat(bench.dismissed()).containsExactly("executor-1");
        bench.pass(Bench.TIMEOUTS.cancel());
        assertThat(bench.ordered(Command.StopExecutor.class)).containsExactly(new Command.StopExecutor("executor-1"));
    }

    @Test
    void aJobThatWantsAnotherSizeGetsItsTurnBeforeLaterOnes() {
        bench.openReady("first", 1);
        bench.open("other", 2);
        bench.open("later", 1);
        assertThat(bench.dismissed()).isEmpty();

        bench.close("first");
        assertThat(bench.dismissed()).hasSize(1);
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(1);
        bench.exit("executor-1", CRASH);
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(3);
        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void moreExecutorsThanCoresAreKeptForTheNextJobToo() {
        bench.openReady("a", 3);
        bench.close("a");
        bench.openReady("b", 3);

        assertThat(bench.started()).hasSize(3);
        assertThat(bench.dismissed()).isEmpty();
    }

    @Test
    void anExecutorThatIsNeverReadyFailsTheJob() {
        bench.open("a", 1);

        bench.pass(Bench.TIMEOUTS.start());
        assertThat(bench.failures())
                .map(Failure::message)
                .containsExactly("Executor executor-1 was not ready 60 s after it was started");
        assertThat(bench.ordered(Command.StopExecutor.class)).hasSize(1);
    }

    @Test
    void executorsThatKeepDyingFailTheJobWithTheReason() {
        bench.open("a", 1);
        for (String executor : List.of("executor-1", "executor-2", "executor-3")) {
            bench.exit(executor, CRASH);
            bench.pass(Duration.ofSeconds(1));
        }

        assertThat(bench.failures())
                .containsExactly(new Failure(ErrorCode.EXECUTOR_LOST, "Executors keep dying. It crashed"));
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(3);
    }

    @Test
    void anInterruptedExecutorCancelsTheJobAndIsNotReplaced() {
        Failure interrupted = new Failure(ErrorCode.CANCELLED, "Interrupted");
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", 4, new Output.Answer()));
        bench.exit("executor-1", interrupted);
        bench.exit("executor-2", interrupted);

        assertThat(bench.failures()).containsExactly(interrupted);
        assertThat(bench.ordered(Command.StartExecutor.class)).hasSize(2);
    }
}
