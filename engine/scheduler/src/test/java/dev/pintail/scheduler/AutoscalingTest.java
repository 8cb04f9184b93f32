package dev.pintail.scheduler;

import static dev.pintail.scheduler.Bench.CRASH;
import static dev.pintail.scheduler.Bench.LARGE;
import static dev.pintail.scheduler.Bench.MEDIUM;
import static dev.pintail.scheduler.Bench.SMALL;
import static dev.pintail.scheduler.Bench.TIMEOUTS;
import static dev.pintail.scheduler.Bench.size;
import static dev.pintail.scheduler.Stages.answered;
import static dev.pintail.scheduler.Stages.scan;
import static dev.pintail.scheduler.Stages.shuffled;
import static dev.pintail.scheduler.Stages.withMemory;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.ExecutorSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AutoscalingTest {
    private static final Output ANSWER = new Output.Answer();
    private static final Failure KILLED = new Failure(ErrorCode.OUT_OF_MEMORY, "It was OOMKilled");

    private final Bench bench = Bench.withClasses(16, "64g");

    @Test
    void eachJobGetsTheSmallestClassThatHoldsItsTasks() {
        bench.run("small", scan(0, "t", 1, ANSWER));
        bench.run("hungry", withMemory(scan(0, "t", 1, ANSWER), "3g"));

        assertThat(bench.running()).map(bench::sizeOf).containsExactly(SMALL, LARGE);
        assertThat(bench.reasons())
                .anyMatch(reason -> reason.startsWith("Job hungry has 0 running and 1 waiting in stage 0"));
    }

    @Test
    void shortTasksShareOneExecutor() {
        bench.run("a", scan(0, "t", 5, ANSWER));

        assertThat(bench.drain(answered(""))).hasSize(5);
        assertThat(bench.started()).containsExactly(SMALL);
    }

    @Test
    void tasksThatProveSlowGetAnExecutorEachUpToTheLimit() {
        bench.run("a", scan(0, "t", 5, ANSWER));
        bench.pass(Duration.ofSeconds(4));
        assertThat(bench.started()).hasSize(5);

        bench.submit("a", scan(1, "t", 500, ANSWER));
        assertThat(bench.started()).hasSize(16);
        assertThat(bench.status().demand().cores()).isGreaterThan(16);
    }

    @Test
    void executorsStartForTheNextStageBeforeItIsSubmitted() {
        long[] partitions = LongStream.generate(() -> 10_000_000).limit(16).toArray();
        bench.run("a", scan(0, "t", 2, new Output.Shuffle(16)));
        bench.succeed(bench.oldest(), shuffled(partitions));
        bench.pass(Duration.ofMillis(250));

        assertThat(bench.started()).hasSizeGreaterThan(4);
        assertThat(bench.reasons().getLast()).isEqualTo("Job a will soon need it for the stage that reads stage 0");
    }

    @Test
    void aBusyPoolIsSharedWithALaterJobThatNeedsAnotherClass() {
        Bench full = Bench.withClasses(6, "24g");
        full.run("wide", scan(0, "t", 500, ANSWER));
        assertThat(full.running()).hasSize(6);

        full.run("hungry", withMemory(scan(0, "t", 1, ANSWER), "8g"));
        full.running().forEach(sent -> full.succeed(sent, answered("")));
        assertThat(full.dismissed()).hasSize(4);
        full.dismissed().forEach(executor -> full.exit(executor, CRASH));
        full.readyAll();

        assertThat(full.running()).map(full::sizeOf).containsExactly(SMALL, SMALL, LARGE);
    }

    @Test
    void aLargeTaskGetsAnotherExecutorRatherThanWaitForALongOne() {
        bench.run("long", withMemory(scan(0, "t", 1, ANSWER), "600m"));
        bench.run("whole", withMemory(scan(0, "t", 1, ANSWER), "2g"));
        assertThat(bench.running()).hasSize(1);

        bench.pass(Duration.ofSeconds(30));
        bench.readyAll();
        assertThat(bench.running()).map(sent -> sent.id().job()).containsExactly("long", "whole");
        assertThat(bench.started()).containsExactly(SMALL, MEDIUM, MEDIUM);
    }

    @Test
    void aLargeTaskWaitsIfAnotherExecutorWouldPassTheLimit() {
        Bench full = new Bench(new Capacity(List.of(MEDIUM), size(2, "64g"), 0));
        full.run("long", scan(0, "t", 1, ANSWER));
        full.run("whole", withMemory(scan(0, "t", 1, ANSWER), "2g"));
        full.pass(Duration.ofSeconds(30));

        assertThat(full.started()).containsExactly(MEDIUM);
    }

    @Test
    void aClassThatAJobIsDoneWithIsNotStartedAgainBetweenItsStages() {
        bench.run("a", withMemory(scan(0, "t", 1, ANSWER), "8g"));
        bench.drain(answered(""));
        bench.submit("a", scan(1, "t", 1, ANSWER));
        bench.tell(new Event.DrainExecutor("executor-2"));
        bench.drain(answered(""));
        bench.pass(Duration.ofSeconds(1));

        assertThat(bench.started()).containsExactly(SMALL, LARGE);
    }

    @Test
    void aJobThatIsFinishingOnADrainedExecutorOutlivesAReplacementThatNeverStarts() {
        bench.run("a", scan(0, "t", 1, ANSWER));
        bench.tell(new Event.DrainExecutor("executor-1"));
        bench.pass(TIMEOUTS.start());

        assertThat(bench.ordered(Command.StopExecutor.class)).hasSize(1);
        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void aJobOutlivesANodeThatHadManyOfItsExecutors() {
        bench.run("a", scan(0, "t", 500, ANSWER));
        bench.pass(Duration.ofSeconds(1));
        bench.running().subList(0, 8).forEach(sent -> bench.exit(sent.executor(), CRASH));

        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void aTaskWithAllTheMemoryIsNotFailedForWhatItsNeighbourMayHaveTaken() {
        Bench one = new Bench(2, "8g");
        one.run("whole", Stages.withCores(scan(0, "t", 1, ANSWER), 2));
        one.run("short", scan(0, "u", 1, ANSWER));
        one.exit("executor-1", KILLED);
        one.readyAll();
        assertThat(one.failures()).isEmpty();

        assertThat(one.running()).map(sent -> sent.id().job()).containsExactly("whole");
        one.exit("executor-2", KILLED);
        assertThat(one.ordered(Command.JobFailed.class))
                .map(Command.JobFailed::job)
                .containsExactly("whole");
    }

    @Test
    void aJobIsNotFailedForTheExecutorsThatAHungryOneOutgrows() {
        Bench one = new Bench(16, "64g");
        one.open("bystander");
        one.run("hungry", scan(0, "t", 1, ANSWER));
        while (!one.running().isEmpty()) {
            one.exit(one.oldest().executor(), KILLED);
            one.readyAll();
        }

        assertThat(one.ordered(Command.JobFailed.class))
                .map(Command.JobFailed::job)
                .containsExactly("hungry");
    }

    @Test
    void aTrickleOfSmallJobsUsesALargeExecutorButDoesNotKeepIt() {
        bench.run("hungry", withMemory(scan(0, "t", 1, ANSWER), "8g"));
        bench.drain(answered(""));
        bench.close("hungry");
        bench.tell(new Event.DrainExecutor("executor-1"));
        bench.exit("executor-1", CRASH);

        for (int job = 0; job < 5; job++) {
            bench.run("small-" + job, scan(0, "t", 1, ANSWER));
            assertThat(bench.drain(answered(""))).map(bench::sizeOf).containsExactly(LARGE);
            bench.close("small-" + job);
            bench.pass(TIMEOUTS.idle().dividedBy(5));
        }

        assertThat(bench.started()).containsExactly(SMALL, LARGE);
        assertThat(bench.dismissed()).containsExactly("executor-1", "executor-2");
    }

    @Test
    void theWarmPoolIsKeptAndRefilled() {
        Bench warm = new Bench(new Capacity(List.of(SMALL, LARGE), size(8, "32g"), 2));
        warm.readyAll();
        warm.pass(TIMEOUTS.idle().multipliedBy(2));
        assertThat(warm.dismissed()).isEmpty();

        warm.exit("executor-1", CRASH);
        assertThat(warm.started()).containsExactly(SMALL, SMALL, SMALL);
    }

    @Test
    void aKilledTaskMovesUpAClassAndTakesItsStageWithIt() {
        bench.run("a", scan(0, "t", 2, ANSWER));
        bench.exit("executor-1", KILLED);
        bench.readyAll();

        assertThat(bench.drain(answered(""))).map(bench::sizeOf).containsExactly(MEDIUM, MEDIUM);
        assertThat(bench.ordered(Command.StageFinished.class)
                        .getFirst()
                        .demand()
                        .memory())
                .isGreaterThan(Slots.of(SMALL).memory());
    }

    @Test
    void atTheLargestClassTheJobFailsWithTheStageTheDemandAndTheLimit() {
        bench.run("a", scan(3, "t", 1, ANSWER));
        List<ExecutorSize> tried = new ArrayList<>();
        while (bench.failures().isEmpty()) {
            tried.add(bench.sizeOf(bench.oldest()));
            bench.exit(bench.oldest().executor(), KILLED);
            bench.readyAll();
        }

        assertThat(tried).containsExactly(SMALL, MEDIUM, MEDIUM, LARGE, LARGE);
        assertThat(bench.failures().getFirst().message())
                .contains("Stage 3 (scan t)", Slots.of(LARGE).memory().toString(), "16.0 GiB", "OOMKilled");
    }

    @Test
    void aPoolsReasonIsShownAtOnceAndEndsTheJobInTime() {
        bench.open("a");
        bench.submit("a", scan(0, "t", 1, ANSWER));
        bench.tell(new Event.ExecutorDelayed("executor-1", "exceeded quota"));
        assertThat(bench.waitingFor()).contains("Waiting for an executor of 1 core and 1.0 GiB: exceeded quota");

        bench.pass(TIMEOUTS.start());
        assertThat(bench.failures())
                .singleElement()
                .extracting(Failure::message)
                .asString()
                .endsWith("exceeded quota");
    }

    @Test
    void aJobThatHasOneExecutorOutlivesOthersThatNeverStart() {
        bench.run("a", scan(0, "t", 2, ANSWER));
        bench.pass(TIMEOUTS.start().multipliedBy(2));

        assertThat(bench.ordered(Command.StopExecutor.class)).isNotEmpty();
        assertThat(bench.drain(answered(""))).hasSize(2);
        assertThat(bench.failures()).isEmpty();
    }

    @Test
    void aStuckExecutorGoesWithTheJobThatWantedIt() {
        bench.open("a");
        bench.tell(new Event.ExecutorDelayed("executor-1", "Unschedulable"));
        bench.close("a");

        assertThat(bench.ordered(Command.StopExecutor.class)).hasSize(1);
    }
}
