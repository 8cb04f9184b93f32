package dev.pintail.controlplane.driver;

import static dev.pintail.controlplane.driver.Unwatched.JOB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.job.Driver.Completion;
import dev.pintail.controlplane.result.ArrowFiles;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.Snapshot;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.planner.Plan;
import dev.pintail.protocol.dag.Sink;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitsTest {
    private static final String OLD = "part-00000-job0-a0.csv";
    private static final String NEW = "part-00000-job1-a0.csv";

    private final Storage storage = new Storage();
    private final AtomicInteger changes = new AtomicInteger();
    private Consumer<String> onNote = _ -> {};

    @AutoClose
    private Database database;

    private JobStore store;
    private Commits commits;
    private Path folder;
    private Path out;

    @BeforeEach
    void open(@TempDir Path temporary) throws IOException {
        folder = temporary;
        database = Database.sqlite(Home.open(folder.resolve("home")));
        store = new JobStore(database);
        store.add(
                new StoredJob("owner", new Unwatched(onNote).status()),
                JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT),
                null,
                List.of());
        commits = new Commits(storage, store, changes::incrementAndGet);
        out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(out.resolve(OLD), "old");
        Files.writeString(out.resolve("_SUCCESS"), "");
    }

    @Test
    void aCommitCanBeFoundByWhoeverTakesOver() throws Exception {
        Completion completion = run(this::write, overwrite("out"));

        assertThat(completion.outcome()).isEqualTo(new Outcome.Written(out.toString(), 1, 7));
        assertThat(out.toFile().list()).containsOnly(NEW, "_SUCCESS");
        assertThat(changes).hasValue(1);
        assertThat(commits.settle(JOB)).contains(completion);
    }

    @Test
    void severalSinksEachHaveTheirOutcomeAndAnIgnoredOneIsSkipped() throws Exception {
        Completion completion =
                run(this::write, sink("out", Sink.Mode.IGNORE), overwrite("a"), new Sink.Collect(1), overwrite("b"));

        assertThat(completion)
                .isEqualTo(new Completion(
                        new Outcome.Several(List.of(
                                new Outcome.Written(out.toString(), 0, 0),
                                new Outcome.Written(folder.resolve("a").toString(), 1, 7),
                                new Outcome.Rows(ArrowFiles.NUMBERS, 7),
                                new Outcome.Written(folder.resolve("b").toString(), 1, 7))),
                        List.of(NEW),
                        List.of(Unwatched.STAGE)));
        assertUnchanged();
        assertThat(commits.settle(JOB)).contains(completion);
    }

    @Test
    void aFailureLeavesEveryDestinationAsItWas() {
        assertThatThrownBy(() -> run(
                        outputs -> {
                            write(outputs);
                            throw new PintailException(ErrorCode.DIVIDE_BY_ZERO, "Division by zero");
                        },
                        overwrite("new/a"),
                        overwrite("out"),
                        overwrite("new/b")))
                .hasMessage("Division by zero");

        commits.discard(JOB);

        assertUnchanged();
        assertThat(folder.resolve("new")).doesNotExist();
        assertThat(store.pendingOutput(JOB, Commits.Pending.class)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "out, already holds data",
        "./new, Two of the job's outputs",
        "link/new, Two of the job's outputs",
        "new/inner, is inside"
    })
    void aBadDestinationIsRefusedBeforeAnythingRuns(String second, String message) throws IOException {
        Files.createSymbolicLink(folder.resolve("link"), folder);

        assertThatThrownBy(() -> run(
                        _ -> {
                            throw new AssertionError("Nothing should be written");
                        },
                        overwrite("new"),
                        sink(second, Sink.Mode.REFUSE)))
                .hasMessageContaining(message);
        commits.discard(JOB);
        assertUnchanged();
        assertThat(folder.resolve("new")).doesNotExist();
    }

    @Test
    void aJobThatIsTakenOverBeforeItsDecisionRunsAgainOnWhatItStaged() throws Exception {
        Map<Output, Product> staged = new HashMap<>();
        Sink[] sinks = {overwrite("out"), overwrite("new")};
        assertThatThrownBy(() -> run(
                        outputs -> {
                            staged.putAll(write(outputs));
                            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "Handed over");
                        },
                        sinks))
                .hasMessage("Handed over");

        assertThat(commits.settle(JOB)).isEmpty();
        run(_ -> staged, sinks);

        assertThat(out.toFile().list()).containsOnly(NEW, "_SUCCESS");
        assertThat(folder.resolve("new").toFile().list()).containsOnly(NEW, "_SUCCESS");
    }

    @Test
    void aDecidedCommitWaitsForStorageAndCanBeFinishedByAnother() throws Exception {
        Files.delete(out.resolve("_SUCCESS"));
        File obstacle = Files.createDirectory(out.resolve("_SUCCESS")).toFile();
        List<Completion> settled = new ArrayList<>();
        onNote = note -> {
            if (note.startsWith("Waiting to finish the commit")) {
                assertThatThrownBy(() -> commits.settle(JOB)).hasMessageContaining("_SUCCESS");
                assertThat(obstacle.delete()).isTrue();
                settled.add(commits.settle(JOB).orElseThrow());
            }
        };

        Completion completion = run(this::write, sink("out", Sink.Mode.APPEND), overwrite("new"));

        assertThat(settled).containsExactly(completion);
        assertThat(out.toFile().list()).containsOnly(OLD, NEW, "_SUCCESS");
        assertThat(folder.resolve("new").toFile().list()).containsOnly(NEW, "_SUCCESS");
    }

    @Test
    void aRefusalAtTheLastDestinationLeavesTheFirstUnchanged() {
        assertThatThrownBy(() -> run(
                        outputs -> {
                            Files.writeString(folder.resolve("last/notes.txt"), "");
                            return write(outputs);
                        },
                        overwrite("out"),
                        overwrite("last")))
                .hasMessageContaining("notes.txt");
        commits.discard(JOB);

        assertUnchanged();
    }

    @Test
    void aJobThatCannotRecordItsDecisionChangesNothingAndHoldsNoLock() {
        onNote = _ -> store.end(
                Snapshot.of(new JobStatus(
                        JOB,
                        "",
                        JobState.CANCELLED,
                        Instant.EPOCH,
                        Instant.EPOCH,
                        List.of(),
                        Metrics.NONE,
                        null,
                        null,
                        null)),
                List.of(),
                null);

        assertThatThrownBy(() -> run(this::write, overwrite("out"))).isInstanceOf(PintailException.class);

        assertThat(out.toFile().list()).containsOnly(OLD, "_SUCCESS", "_pintail-staging-" + JOB);
        assertThat(commits.settle(JOB)).isEmpty();
    }

    private void assertUnchanged() {
        assertThat(out.toFile().list()).containsOnly(OLD, "_SUCCESS");
    }

    private static Sink overwrite(String path) {
        return sink(path, Sink.Mode.OVERWRITE);
    }

    private static Sink sink(String path, Sink.Mode mode) {
        return new Sink.Write(1, path, "csv", Map.of(), mode, List.of());
    }

    private Completion run(Commits.Writer writer, Sink... sinks) throws Exception {
        List<Plan.Target> targets = Stream.of(sinks)
                .map(sink -> new Plan.Target(sink, ArrowFiles.NUMBERS))
                .toList();
        return commits.write(
                Delivery.of(
                        targets,
                        folder,
                        new Location.Local(folder.resolve("results")),
                        DataSize.ofMebibytes(1),
                        storage),
                storage,
                new Unwatched(onNote),
                writer);
    }

    private Map<Output, Product> write(List<Optional<Output>> outputs) {
        return outputs.stream().flatMap(Optional::stream).collect(Collectors.toMap(output -> output, this::write));
    }

    private Product write(Output output) {
        Location file = Location.of(
                        output instanceof Output.DataFiles files ? files.folder() : ((Output.Result) output).folder())
                .child(NEW);
        storage.write(file, new byte[3]);
        return new Product(7, List.of(), List.of(), List.of(new Product.WrittenFile(file.toString(), new DataSize(3))));
    }
}
