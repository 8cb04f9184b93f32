package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.CRASH;
import static dev.pintail.scheduler.Bench.MEDIUM;
import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.read;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.scheduler.Bench.Sent;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LineageTest {
    private static final Output ANSWER = new Output.Answer();
    private static final Output SHUFFLE = new Output.Shuffle(2);

    private final Bench bench = new Bench(2, "2g");

    /** Each executor holds one output of stage 0. */
    @BeforeEach
    void write() {
        bench.openReady("a", 2);
        bench.submit("a", scan(0, "t", 2, SHUFFLE));
        bench.drain(shuffled(1, 1));
    }

    @Test
    void onlyWhatIsLostIsMadeAgainAndOnlyWhenItIsNeeded() {
        crash("executor-1");
        assertThat(bench.running()).isEmpty();

        bench.submit("a", read(1, List.of(0), 2, SHUFFLE));
        assertThat(tasks(bench.drain(shuffled(1, 1)))).containsExactlyInAnyOrder("0.0", "1.0", "1.1");
        assertThat(bench.ordered(Command.StageFinished.class))
                .map(Command.StageFinished::stage)
                .containsExactly(0, 1);
    }

    @Test
    void aReaderNeverMixesTwoRunsOfATask() {
        bench.submit("a", read(1, List.of(0), 2, SHUFFLE));
        bench.succeed(
                bench.running().stream()
                        .filter(sent -> sent.executor().equals("executor-2"))
                        .findFirst()
                        .orElseThrow(),
                shuffled(1, 1));
        crash("executor-1");

        assertThat(tasks(bench.drain(shuffled(1, 1)))).containsExactlyInAnyOrder("0.0", "1.0", "1.1");
    }

    @Test
    void anOutputThatIsAlreadyWrittenCannotBeTakenBack() {
        bench.submit("a", read(1, List.of(0), 1, new Output.Result("folder")));
        bench.drain(answered(""));
        crash("executor-1");
        bench.submit("a", read(2, List.of(0), 1, ANSWER));

        assertThat(bench.failures()).map(Failure::code).containsExactly(ErrorCode.SHUFFLE_LOST);
    }

    @Test
    void aKillThatIsExplainedLateStillRaisesTheDemand() {
        Bench classes = Bench.withClasses(16, "64g");
        classes.run("a", scan(0, "t", 1, SHUFFLE));
        classes.drain(shuffled(1, 1));
        classes.submit("a", read(1, List.of(0), 2, ANSWER));

        classes.tell(new Event.ExecutorDisconnected("executor-1"));
        classes.exit("executor-1", new Failure(ErrorCode.OUT_OF_MEMORY, "OOMKilled"));
        classes.readyAll();
        classes.succeed(classes.oldest(), shuffled(1, 1));
        classes.pass(Duration.ofSeconds(1));
        classes.readyAll();

        assertThat(classes.drain(answered(""))).map(classes::sizeOf).containsExactly(MEDIUM, MEDIUM);
    }

    private void crash(String executor) {
        bench.exit(executor, CRASH);
        bench.readyAll();
    }

    private static List<String> tasks(List<Sent> attempts) {
        return attempts.stream()
                .map(sent -> sent.id().stage() + "." + sent.id().task())
                .toList();
    }
}
