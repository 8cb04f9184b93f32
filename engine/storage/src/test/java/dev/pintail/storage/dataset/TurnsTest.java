package dev.pintail.storage.dataset;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.dag.Sink.Mode;
import dev.pintail.storage.FaultyS3;
import dev.pintail.storage.Location;
import dev.pintail.storage.Place;
import dev.pintail.storage.S3Server;
import dev.pintail.storage.Stepped;
import dev.pintail.storage.Storage;
import dev.pintail.storage.dataset.SaveRules.Scope;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that share a table and nothing else. */
@Timeout(120)
class TurnsTest {
    @AutoClose
    private final Storage storage = new Storage();

    @AutoClose
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    private final Looks looks = new Looks(storage);

    @TempDir(factory = InMemory.class)
    Path temporary;

    @ParameterizedTest
    @CsvSource({"LOCAL, true", "LOCAL, false", "S3, true"})
    void otherPartitionsGoAheadWhileTheSameOneWaits(Place place, boolean heldByPath) throws Exception {
        Location table = place.folder(temporary);
        Write held = heldByPath ? Write.overwrite(table.child("d=1"), "") : Write.replace(table, "d=1/");
        Stepped holder = stoppedAtItsDecision(new Job("holder", Timing.DEFAULT, held));

        new Job("beside", Timing.DEFAULT, Write.replace(table, "d=10/")).run(storage);
        new Job("bypath", Timing.DEFAULT, Write.overwrite(table.child("d=2"), "")).run(storage);
        List<Future<?>> waiters = List.of(
                waiting(new Job("same", Timing.DEFAULT, Write.replace(table, "d=1/"))),
                waiting(new Job("same2", Timing.DEFAULT, Write.overwrite(table.child("d=1"), ""))));
        assertThat(looks.read(table)).containsExactly("d=10/part-00000-beside", "d=2/part-00000-bypath");
        holder.finish();
        for (Future<?> waiter : waiters) {
            waiter.get();
        }

        assertThat(looks.listed(table.child("d=1"))).singleElement().asString().contains("-same");
        assertThat(looks.traces(table)).isEmpty();
    }

    @Test
    void aWriteOfAnotherLayoutWaitsAndIsThenRefused() {
        Location table = Place.LOCAL.folder(temporary);
        Stepped holder = stoppedAtItsDecision(new Job("holder", Timing.DEFAULT, Write.append(table, "d=1/")));
        Future<?> other = waiting(new Job("other", Timing.DEFAULT, Write.append(table, "m=1/")));

        holder.finish();

        assertThat(other)
                .failsWithin(Duration.ofMinutes(1))
                .withThrowableThat()
                .withMessageContaining("partitioned by d");
    }

    @Test
    void aDeadJobsDecisionNeverLandsOnTheDataOfOneThatOvertookIt() {
        Location table = Place.LOCAL.folder(temporary);
        Job dead = new Job("dead", Job.IMPATIENT, Write.overwrite(table, ""));
        stoppedAtItsDecision(dead);

        new Job("rerun", Job.IMPATIENT, Write.overwrite(table, "")).run(storage);

        assertThat(dead.bury(storage)).isFalse();
        assertThat(looks.listed(table)).containsExactly("part-00000-rerun");
    }

    @Test
    void aLongDeadJobsFilesGoButNotALiveOnes() throws IOException {
        Location table = Place.LOCAL.folder(temporary);
        Job dead = new Job("dead", Job.IMPATIENT, Write.append(table, "d=1/"));
        stoppedAtItsDecision(dead);
        Stepped live = stoppedAtItsDecision(new Job("live", Job.IMPATIENT, Write.append(table, "d=2/")));
        storage.write(table.child("_pintail-staging-late/part-00000-late-a0.csv"), new byte[1]);
        try (Stream<Path> files = Files.walk(temporary)) {
            files.filter(file -> !file.toString().contains("_pulse")
                            || !file.toString().contains("live"))
                    .forEach(
                            file -> assertThat(file.toFile().setLastModified(0)).isTrue());
        }

        new Job("next", Timing.DEFAULT, Write.append(table, "d=3/")).run(storage);
        live.finish();

        assertThat(looks.listed(table)).containsExactly("d=2/part-00000-live", "d=3/part-00000-next");
        assertThat(looks.traces(table)).containsExactly("_pintail-staging-dead");
        assertThat(looks.listed(table.child("_pintail-staging-dead"))).isEmpty();
        assertThat(dead.bury(storage)).isFalse();
    }

    @Test
    void aJobThatShowsLifeKeepsItsLock() throws Exception {
        Location table = Place.LOCAL.folder(temporary);
        Timing timing = new Timing(Duration.ofMillis(10), Duration.ofMillis(500), Duration.ofDays(1));
        Write write = Write.of(table, Mode.REFUSE, Scope.UNSTATED, "");
        try (Commit holder = new Commit(storage, "holder", 0, timing)) {
            var _ = holder.begin(table, write.rules());
            Decision decision = holder.prepare(List.of(new Commit.Staged(table, write.rules(), List.of())), _ -> {});
            Future<?> waiter = waiting(new Job("waiter", timing, write));

            Thread.sleep(timing.lease().multipliedBy(2));

            assertThat(holder.publish(decision, _ -> {})).isTrue();
            waiter.get();
        }
    }

    @Test
    void manyWritersAndAReaderInFolders() throws Exception {
        race(storage, Place.LOCAL.folder(temporary), 30);
    }

    @Tag("slow")
    @Test
    void manyWritersAndAReaderThroughFaultsOfS3() throws Exception {
        Location root = S3Server.newFolder();
        try (FaultyS3 proxy = new FaultyS3(S3Server.url(), Duration.ofMillis(20));
                Storage faulty = S3Server.storageThrough(proxy, Duration.ofSeconds(30))) {
            proxy.follow(FaultyS3.Policy.seeded(1, 0.05));
            race(faulty, root, 6);
            assertThat(proxy.injected().elementSet()).hasSameSizeAs(FaultyS3.Fault.values());
        }
    }

    /** Each job replaces a pair of partitions and adds to a log, and half of them name the two the other way round. */
    private void race(Storage through, Location root, int jobs) throws Exception {
        Location table = root.child("table");
        Location log = root.child("log");
        looks.put(Write.append(table, "d=0a/", "d=0b/", "d=1a/", "d=1b/", "d=2a/", "d=2b/"), "old");
        List<Future<?>> writers = new ArrayList<>();
        for (int number = 0; number < jobs; number++) {
            Write pair = Write.replace(table, "d=" + number % 3 + "a/", "d=" + number % 3 + "b/");
            Write entry = Write.append(log, "n=" + number % 5 + "/");
            Job job = number % 2 == 0
                    ? new Job("job" + number, Timing.DEFAULT, pair, entry)
                    : new Job("job" + number, Timing.DEFAULT, entry, pair);
            writers.add(threads.submit(() -> job.run(through)));
        }

        while (!writers.stream().allMatch(Future::isDone)) {
            assertPairs(new Looks(through).read(table));
            Thread.sleep(10);
        }
        for (Future<?> writer : writers) {
            writer.get();
        }

        assertPairs(looks.listed(table));
        assertThat(looks.listed(log)).hasSize(jobs).doesNotHaveDuplicates();
        assertThat(looks.traces(table)).isEmpty();
        assertThat(looks.traces(log)).isEmpty();
    }

    private static void assertPairs(List<String> rows) {
        List<String> jobs =
                rows.stream().map(row -> row.substring(row.lastIndexOf('-'))).toList();
        assertThat(rows).hasSize(6);
        assertThat(List.of(jobs.get(0), jobs.get(2), jobs.get(4)))
                .containsExactly(jobs.get(1), jobs.get(3), jobs.get(5));
    }

    private static Stepped stoppedAtItsDecision(Job job) {
        Stepped service = Stepped.byChange(job::run);
        while (!job.isDecided()) {
            assertThat(service.advance(1)).isTrue();
        }
        return service;
    }

    private Future<?> waiting(Job job) {
        Future<?> run = threads.submit(() -> job.run(storage));
        while (job.waiting().isEmpty()) {
            assertThat(run).isNotDone();
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(5));
        }
        job.waiting().ifPresent(reason -> assertThat(reason).startsWith("Waiting for another job, which is"));
        return run;
    }
}
