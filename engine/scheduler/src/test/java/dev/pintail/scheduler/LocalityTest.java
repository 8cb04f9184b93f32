package dev.pintail.scheduler;

import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.stage.Output;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocalityTest {
    private static final Output ANSWER = new Output.Answer();

    private final Bench bench = new Bench(3, "6g");

    @Test
    void aSplitGoesBackToAnEarlierReaderOnceItsLastHasLeft() {
        bench.openReady("a", 3);
        bench.submit("a", scan(0, "other", 2, ANSWER));
        bench.submit("a", scan(1, "t", 1, ANSWER));
        Bench.Sent earlier = bench.running().getLast();
        bench.succeed(bench.oldest(), answered("x"));
        bench.submit("a", scan(2, "t", 1, ANSWER));
        Bench.Sent last = bench.running().getLast();
        bench.drain(answered("x"));
        bench.exit(last.executor(), Bench.CRASH);
        bench.readyAll();
        bench.submit("a", scan(3, "t", 1, ANSWER));

        assertThat(last.executor()).isNotEqualTo(earlier.executor());
        assertThat(bench.oldest().executor()).isEqualTo(earlier.executor());
    }

    @Test
    void theTasksOfAnExecutorThatLeavesAreTakenBeforeThoseOfOneThatStays() {
        bench.openReady("a", 3);
        bench.submit("a", scan(0, "t", 9, ANSWER));
        List<Bench.Sent> before = bench.drain(answered("x"));
        bench.submit("a", scan(1, "t", 9, ANSWER));
        bench.succeed(runningOn("executor-3"), answered("x"));
        bench.tell(new Event.DrainExecutor("executor-3"));
        bench.succeed(runningOn("executor-3"), answered("x"));
        bench.exit("executor-3", Bench.CRASH);
        bench.readyAll();

        int taken = runningOn("executor-4").id().task();
        assertThat(before)
                .filteredOn(sent -> sent.id().task() == taken)
                .map(Bench.Sent::executor)
                .containsExactly("executor-3");
    }

    private Bench.Sent runningOn(String executor) {
        return bench.running().stream()
                .filter(sent -> sent.executor().equals(executor))
                .findFirst()
                .orElseThrow();
    }
}
