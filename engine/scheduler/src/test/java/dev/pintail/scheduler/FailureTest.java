package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.CRASH;
import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.read;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FailureTest {
    private static final Output ANSWER = new Output.Answer();
    private static final Output SHUFFLE = new Output.Shuffle(1);

    private final Bench bench = new Bench(2, "4g");

    @BeforeEach
    void open() {
        bench.openReady("a", 1);
    }

    @ParameterizedTest
    @CsvSource({"ARITHMETIC_OVERFLOW, 1", "OUT_OF_DISK, 1", "OUT_OF_MEMORY, 2", "STORAGE_UNAVAILABLE, 4"})
    void triesAsOftenAsTheFaultDeserves(ErrorCode code, int expected) {
        bench.submit("a", scan(0, "t", 1, ANSWER));
        int attempts = 0;
        for (; !bench.running().isEmpty(); attempts++) {
            bench.fail(bench.oldest(), code);
        }

        assertThat(attempts).isEqualTo(expected);
        assertThat(bench.failures()).map(Failure::code).containsExactly(code);
    }

    @Test
    void retriesOutOfMemoryWithTheWholeExecutorAndThenNamesTheLimit() {
        DataSize kernel = Slots.of(Bench.MEDIUM).memory();
        bench.submit("a", scan(7, "t", 5, ANSWER));
        bench.fail(bench.oldest(), ErrorCode.OUT_OF_MEMORY);
        bench.succeed(bench.oldest(), answered(""));
        assertThat(bench.running()).map(sent -> sent.task().memory()).containsExactly(kernel);

        bench.fail(bench.oldest(), ErrorCode.OUT_OF_MEMORY);
        assertThat(bench.failures().getFirst().message()).contains("Stage 7 (scan t)", kernel.toString(), "4.0 GiB");
    }

    @Test
    void aFailedJobClosesOnlyWhenItsAttemptsHaveStopped() {
        bench.submit("a", scan(0, "t", 5, ANSWER));
        bench.fail(bench.oldest(), ErrorCode.BAD_FILE);
        bench.close("a");
        assertThat(bench.ordered(Command.Send.class).getLast().message())
                .isEqualTo(new ToExecutor.CancelTask(bench.oldest().id()));
        assertThat(bench.ordered(Command.JobClosed.class)).isEmpty();

        bench.fail(bench.oldest(), ErrorCode.CANCELLED);
        assertThat(bench.ordered(Command.Send.class).getLast().message()).isEqualTo(new ToExecutor.ReleaseJob("a"));
        assertThat(bench.ordered(Command.JobClosed.class)).hasSize(1);
        assertThat(bench.failures()).map(Failure::code).containsExactly(ErrorCode.BAD_FILE);
    }

    @Test
    void anAttemptThatIgnoresItsCancellationEndsWithItsExecutor() {
        bench.submit("a", scan(0, "t", 1, ANSWER));
        bench.close("a");
        bench.pass(Bench.TIMEOUTS.cancel());
        assertThat(bench.ordered(Command.StopExecutor.class)).hasSize(1);
        assertThat(bench.ordered(Command.JobClosed.class)).isEmpty();

        bench.exit("executor-1", CRASH);
        assertThat(bench.ordered(Command.JobClosed.class)).hasSize(1);
    }

    @Test
    void lostOutputOfAnUnfinishedStageIsMadeAgain() {
        bench.submit("a", scan(0, "t", 3, SHUFFLE));
        bench.succeed(bench.oldest(), shuffled(100));
        bench.exit("executor-1", CRASH);
        bench.readyAll();

        assertThat(bench.drain(shuffled(1))).hasSize(3);
        assertThat(bench.ordered(Command.StageFinished.class).getFirst().product())
                .isEqualTo(shuffled(3));
    }

    static Stream<Stage> malformedStages() {
        return Stream.of(
                scan(0, "t", 1, ANSWER),
                scan(1, "t", 0, ANSWER),
                read(1, List.of(9), 1, ANSWER),
                read(1, List.of(0), 2, ANSWER));
    }

    @ParameterizedTest
    @MethodSource("malformedStages")
    void aMalformedStageFailsItsJob(Stage stage) {
        bench.submit("a", scan(0, "t", 1, SHUFFLE));
        bench.drain(shuffled(1));
        bench.submit("a", stage);

        assertThat(bench.failures()).map(Failure::code).containsExactly(ErrorCode.INTERNAL_ERROR);
    }
}
