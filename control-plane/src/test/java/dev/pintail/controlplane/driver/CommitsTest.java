package dev.pintail.controlplane.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.controlplane.home.Home;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.Database;
import dev.pintail.controlplane.store.JobStore;
import dev.pintail.controlplane.store.StoredJob;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobRequest;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.job.Outcome;
import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.stage.Product;
import dev.pintail.protocol.task.Metrics;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitsTest {
    private static final String JOB = "job1";
    private static final String OLD = "part-00000-job0-0.csv";
    private static final String NEW = "part-00000-job1-0.csv";

    private final Storage storage = new Storage();

    @AutoClose
    private Database database;

    private JobStore store;
    private Commits commits;
    private Path out;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        database = Database.sqlite(Home.open(folder.resolve("home")));
        store = new JobStore(database);
        store.add(
                new StoredJob("owner", new Unwatched().status()),
                JobRequest.ofSql("", Map.of(), JobSettings.DEFAULT),
                List.of());
        commits = new Commits(storage, store);
        out = Files.createDirectory(folder.resolve("out"));
        Files.writeString(out.resolve(OLD), "old");
        Files.writeString(out.resolve("_SUCCESS"), "");
    }

    @Test
    void aCommitCanBeFoundByWhoeverTakesOver() throws Exception {
        Outcome outcome = overwrite(this::write);

        assertThat(outcome).isEqualTo(new Outcome.Written(out.toString(), 1, 7));
        assertThat(out.toFile().list()).containsOnly(NEW, "_SUCCESS");
        assertThat(new Commits(storage, store).settle(JOB)).contains(outcome);
    }

    @Test
    void aFailureLeavesTheOldDataAndNothingElse() {
        assertThatThrownBy(() -> overwrite(staging -> {
                    write(staging);
                    throw new PintailException(ErrorCode.DIVIDE_BY_ZERO, "Division by zero");
                }))
                .hasMessage("Division by zero");

        assertThat(out.toFile().list()).containsOnly(OLD, "_SUCCESS");
        assertThat(store.pendingOutput(JOB, Commits.Pending.class)).isEmpty();
    }

    @Test
    void aFolderOfOtherThingsIsRefusedBeforeAnythingRuns() throws IOException {
        Files.writeString(out.resolve("thesis.tex"), "mine");

        assertThatThrownBy(() -> overwrite(_ -> {
                    throw new AssertionError("Nothing should be written");
                }))
                .isInstanceOfSatisfying(
                        PintailException.class,
                        e -> assertThat(e.failure().code()).isEqualTo(ErrorCode.OVERWRITE_REFUSED));
        assertThat(out.toFile().list()).containsOnly(OLD, "_SUCCESS", "thesis.tex");
    }

    @Test
    void whoeverTakesOverBeforeTheCommitUndoesTheJob() {
        assertThatThrownBy(() -> overwrite(staging -> {
                    Product product = write(staging);
                    assertThat(new Commits(storage, store).settle(JOB)).isEmpty();
                    return product;
                }))
                .hasMessageContaining("has gone");

        assertThat(out.toFile().list()).containsOnly(OLD, "_SUCCESS");
    }

    private Outcome overwrite(Commits.Writer writer) throws Exception {
        return commits.overwrite(new Location.Local(out), new Unwatched(), writer);
    }

    private Product write(Location staging) {
        storage.write(staging.child(NEW), new byte[3]);
        Product.WrittenFile file = new Product.WrittenFile(staging.child(NEW).toString(), new DataSize(3));
        return new Product(7, List.of(), List.of(), List.of(file));
    }

    private static final class Unwatched implements Progress {
        @Override
        public JobStatus status() {
            return new JobStatus(JOB, "", JobState.RUNNING, Instant.EPOCH, null, List.of(), Metrics.NONE, null, null);
        }

        @Override
        public void planned() {}

        @Override
        public void stageChanged(StageStatus stage) {}

        @Override
        public void note(String message) {}

        @Override
        public <T> T stoppable(Callable<T> work) throws Exception {
            return work.call();
        }
    }
}
