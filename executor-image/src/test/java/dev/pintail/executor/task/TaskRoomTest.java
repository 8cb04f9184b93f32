package dev.pintail.executor.task;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.stage.Output;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.protocol.type.Field;
import dev.pintail.protocol.type.Primitive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What a task reports of its memory, and what becomes of one that wants more disk than there is. */
@Timeout(120)
class TaskRoomTest {
    private static final String ENDLESS = "SELECT hash(range)::DOUBLE AS c0 FROM range(9000000000000)";
    private static final DataSize MEMORY = DataSize.ofMebibytes(32);

    @TempDir
    Path folder;

    private LocalExecutor executor;

    @BeforeEach
    void start() throws IOException {
        executor = new LocalExecutor(folder, Optional.of(DataSize.ofMebibytes(8)));
    }

    @AfterEach
    void stop() throws InterruptedException {
        executor.close();
    }

    @Test
    void spillShuffleAndDraftsAreAllHeldToTheDisk() {
        List<ToExecutor.RunTask> greedy = List.of(
                query(ENDLESS + " ORDER BY c0").within(1, MEMORY).toShuffle(1, "double"),
                query(ENDLESS).toShuffle(1, "double"),
                query(ENDLESS).to(new Output.Result(folder.toString()), List.of(new Field("c", Primitive.DOUBLE))));

        assertThat(greedy)
                .extracting(executor::fail)
                .allSatisfy(failure -> assertThat(failure.code()).isEqualTo(ErrorCode.OUT_OF_DISK))
                .allSatisfy(failure -> assertThat(failure.message()).contains("8.0 MiB"));
    }

    @Test
    void onlyTheTaskThatTakesMostIsStopped() {
        ToExecutor.RunTask modest =
                query("SELECT max(c0)::VARCHAR FROM (" + ENDLESS + ")").toAnswer();
        executor.send(modest);

        assertThat(executor.fail(query(ENDLESS).toShuffle(1, "double")).code()).isEqualTo(ErrorCode.OUT_OF_DISK);

        executor.send(new ToExecutor.CancelTask(modest.id()));
        assertThat(executor.nextFailure().code()).isEqualTo(ErrorCode.CANCELLED);
    }

    @Test
    void peakMemoryIsWhatTheKernelHeld() {
        long keyBytes = 1_000_000L * Long.BYTES;
        ToExecutor.RunTask holding = query(
                        "SELECT range AS c0 FROM range(1000000) ORDER BY hash(range) LIMIT 10 OFFSET 999990")
                .toShuffle(1, "bigint");
        ToExecutor.RunTask passing =
                query("SELECT sum(range)::VARCHAR FROM range(1000000)").toAnswer();

        assertThat(executor.succeed(holding).metrics().peakMemory().bytes()).isBetween(keyBytes, 16 * keyBytes);
        assertThat(executor.succeed(passing).metrics().peakMemory().bytes()).isLessThan(keyBytes);
    }
}
