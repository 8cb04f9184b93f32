package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.CRASH;
import static dev.pintail.scheduler.Bench.TIMEOUTS;
import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.read;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static dev.pintail.scheduler.Stages.withMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.scheduler.Bench.Sent;
import java.util.List;
import org.junit.jupiter.api.Test;

class DrainTest {
    private static final Output ANSWER = new Output.Answer();
    private static final Output SHUFFLE = new Output.Shuffle(2);

    private final Bench bench = Bench.withClasses(16, "64g");

    @Test
    void anEvictedExecutorFinishesItsTaskAndHandsOverEveryOutput() {
        bench.run("a", scan(0, "t", 3, SHUFFLE));
        Sent first = bench.oldest();
        bench.succeed(first, shuffled(1, 1));
        Sent second = bench.oldest();

        bench.report("executor-1", new FromExecutor.Leaving());
        bench.succeed(second, shuffled(1, 1));
        spool(first);
        assertThat(bench.dismissed()).isEmpty();
        spool(second);
        assertThat(bench.dismissed()).containsExactly("executor-1");

        bench.exit("executor-1", CRASH);
        bench.readyAll();
        assertThat(bench.drain(shuffled(1, 1))).map(sent -> sent.id().task()).containsExactly(2);
        bench.submit("a", read(1, List.of(0), 1, ANSWER));
        assertThat(bench.oldest().task().upstream())
                .map(ToExecutor.Upstream::address)
                .containsExactly("s3://" + first.id(), "s3://" + second.id(), "grpc://executor-2");
    }

    @Test
    void anExecutorStaysWhileAnotherReadsFromIt() {
        bench.run("a", scan(0, "t", 1, SHUFFLE));
        Sent writer = bench.drain(shuffled(1, 1)).getFirst();
        bench.submit("a", withMemory(read(1, List.of(0), 1, ANSWER), "1g"));
        bench.readyAll();

        bench.tell(new Event.DrainExecutor("executor-1"));
        spool(writer);
        assertThat(bench.dismissed()).isEmpty();

        bench.drain(answered(""));
        assertThat(bench.dismissed()).containsExactly("executor-1");
    }

    @Test
    void aTaskThatOutlastsTheGraceIsMovedWithoutBlame() {
        bench.run("a", scan(0, "t", 1, ANSWER));
        for (int eviction = 0; eviction < 6; eviction++) {
            Sent sent = bench.oldest();
            bench.report(sent.executor(), new FromExecutor.Leaving());
            bench.readyAll();
            bench.pass(TIMEOUTS.drain());
            assertThat(bench.told(new ToExecutor.CancelTask(sent.id()))).hasSize(1);
            bench.fail(sent, ErrorCode.CANCELLED);
            bench.exit(sent.executor(), CRASH);
        }

        assertThat(bench.running()).hasSize(1);
        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void outputThatCannotBeHandedOverIsMadeAgain() {
        bench.run("a", scan(0, "t", 1, SHUFFLE));
        Sent writer = bench.drain(shuffled(1, 1)).getFirst();
        bench.tell(new Event.DrainExecutor("executor-1"));
        bench.report("executor-1", new FromExecutor.SpoolFailed(writer.id(), CRASH));
        bench.submit("a", read(1, List.of(0), 1, ANSWER));
        bench.readyAll();

        assertThat(bench.oldest().id()).isEqualTo(new AttemptId("a", 0, 0, 1));
    }

    private void spool(Sent sent) {
        assertThat(bench.told(new ToExecutor.Spool(sent.id()))).containsExactly(sent.executor());
        bench.report(sent.executor(), new FromExecutor.Spooled(sent.id(), "s3://" + sent.id()));
    }
}
