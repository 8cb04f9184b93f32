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
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Bench.Sent;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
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
    void anOutputThatIsAlreadyWrittenIsWrittenAgainSoThatTheOthersAgreeWithIt() {
        bench.submit("a", read(1, List.of(0), 1, new Output.Result("folder")));
        bench.drain(answered("old"));
        crash("executor-1");

        bench.submit("a", read(2, List.of(0), 1, new Output.Result("other")));

        assertThat(bench.ordered(Command.StageUndone.class)).containsExactly(new Command.StageUndone("a", 1));
        bench.succeed(bench.oldest(), shuffled(1, 1));
        assertThat(tasks(bench.drain(answered("new")))).containsExactlyInAnyOrder("1.0", "2.0");
    }

    @Test
    void whatWasMadeFromARepeatableStageStands() {
        bench.submit("a", Stages.repeatable(scan(1, "u", 2, SHUFFLE)));
        bench.drain(shuffled(1, 1));
        bench.submit("a", read(2, List.of(1), 2, SHUFFLE));
        Sent survivor = bench.running().stream()
                .filter(sent -> sent.executor().equals("executor-2"))
                .findFirst()
                .orElseThrow();
        Sent victim = bench.running().stream()
                .filter(sent -> sent.executor().equals("executor-1"))
                .findFirst()
                .orElseThrow();
        bench.succeed(survivor, shuffled(1, 1));

        crash("executor-1");

        List<Sent> rerun = bench.drain(shuffled(1, 1));
        assertThat(rerun).map(sent -> sent.id().stage()).containsExactly(1, 2);
        assertThat(rerun.getLast().id().task()).isEqualTo(victim.id().task());
    }

    @Test
    void anotherSchedulerRunsOnlyWhatWasNotHandedOver() {
        List<Command.TaskWon> wins = bench.ordered(Command.TaskWon.class);
        List<Legacy> legacy = List.of(
                new Legacy(wins.get(0).win(), Optional.of("spool/0")),
                new Legacy(wins.get(1).win(), Optional.empty()));
        Bench next = new Bench(2, "2g");
        next.tell(new Event.OpenJob(
                "a", Capacity.of(Bench.size(2, "2g")).terms(Capacity.DEFAULT_TENANT, JobSettings.DEFAULT), 1));
        next.readyAll();

        next.tell(new Event.SubmitStage("a", scan(0, "t", 2, SHUFFLE), legacy));
        assertThat(next.ordered(Command.StageFinished.class)).hasSize(1);
        assertThat(next.running()).isEmpty();
        next.submit("a", read(1, List.of(0), 1, SHUFFLE));

        List<Sent> run = next.drain(shuffled(1, 1));
        assertThat(run).map(Sent::id).containsExactly(new AttemptId("a", 0, 1, 1000), new AttemptId("a", 1, 0, 1000));
        assertThat(run.getLast().task().upstream())
                .map(ToExecutor.Upstream::address)
                .containsExactly("spool/0", "grpc://executor-1");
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
