package dev.pintail.executor;

import static dev.pintail.executor.Orders.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.task.Activity;
import dev.pintail.protocol.task.AttemptId;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.runtime.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(600)
class ExecutorIT {
    private static final ExecutorSize SMALLEST = new ExecutorSize(1, MemoryLayout.SMALLEST_EXECUTOR);
    private static final String ENDLESS = "SELECT range AS c0 FROM range(9000000000000) ORDER BY hash(range)";

    @TempDir
    Path folder;

    @Test
    void shufflesBetweenProcessesAndLeavesNothingWhenItsStreamEndsOrItIsInterrupted() throws Exception {
        try (ExecutorProcess first = new ExecutorProcess(folder.resolve("first"), SMALLEST);
                ExecutorProcess second = new ExecutorProcess(folder.resolve("second"), SMALLEST)) {
            Orders.Written written =
                    first.write(query("SELECT range AS c0, (range % 2)::INTEGER AS c1 FROM range(1000000)")
                            .toShuffle(2, "bigint"));
            FromExecutor.TaskSucceeded read = second.succeed(query("SELECT sum(c0)::VARCHAR FROM input0")
                    .reading(1, 2, written)
                    .toAnswer());
            assertThat(read.product().answer()).containsExactly(List.of("250000000000"));
            assertThat(read.metrics().flightBytes().bytes()).isBetween(4_000_000L, 4_200_000L);

            assertThat(read.activities()).extracting(Activity::target).containsExactly(first.address());
            String megabytes = "é".repeat(1_000_000);
            assertThat(second.answer(query("SELECT " + KernelSql.string(megabytes) + " AS c0"))
                            .equals(List.of(megabytes)))
                    .isTrue();

            for (ExecutorProcess executor : List.of(first, second)) {
                executor.send(query(ENDLESS).within(1, DataSize.ofMebibytes(32)).toShuffle(1, "bigint"));
                Waiting.untilAFileIsIn(executor.scratch().resolve("tasks"));
            }
            first.endStream();
            new ProcessBuilder("kill", "-INT", Long.toString(second.process().pid()))
                    .start()
                    .waitFor();

            assertThat(first.process().waitFor()).isZero();
            assertThat(second.process().waitFor()).isEqualTo(128 + 2);
            for (ExecutorProcess executor : List.of(first, second)) {
                assertThat(executor.scratch()).isEmptyDirectory();
                assertThat(executor.temporaryFolder()).isEmptyDirectory();
                assertThat(executor.output()).isEmpty();
                assertThat(executor.unread()).isEmpty();
            }
        }
    }

    @Test
    void goesOnObeyingAfterSigtermUntilItIsDismissed() throws Exception {
        try (ExecutorProcess executor = new ExecutorProcess(folder, SMALLEST)) {
            executor.process().destroy();
            assertThat(executor.next()).isEqualTo(new FromExecutor.Leaving());

            Orders.Written held = executor.write(query("FROM range(1000)").toShuffle(1, "bigint"));
            executor.send(new ToExecutor.Spool(held.task().id()));
            String address = ((FromExecutor.Spooled) executor.next()).address();
            assertThat(executor.answer(query("SELECT sum(c0)::VARCHAR FROM input0")
                            .reading(0, 1, new Orders.Written(held.task(), address, held.report()))))
                    .containsExactly("499500");

            executor.send(new ToExecutor.Spool(new AttemptId("job", 0, 0, 7)));
            assertThat(((FromExecutor.SpoolFailed) executor.next()).failure().code())
                    .isEqualTo(ErrorCode.SHUFFLE_LOST);

            executor.send(new ToExecutor.Dismiss());
            assertThat(executor.process().waitFor()).isZero();
            assertThat(Path.of(address)).exists();
            assertThat(executor.scratch()).isEmptyDirectory();
            assertThat(executor.output()).isEmpty();
        }
    }

    @Test
    void survivesAStepThatExitsOrFillsTheHeapUnlessTheHeapStaysFull() throws Exception {
        try (ExecutorProcess executor = new ExecutorProcess(folder, SMALLEST)) {
            Uploads uploads = new Uploads(executor.artifacts());
            Function<Step, Orders> counting = step -> query("SELECT count(*)::VARCHAR FROM input0")
                    .stepping(uploads.code(step), "FROM range(7)", List.of(), "bigint");

            assertThat(executor.fail(counting.apply(Steps.hoarding()).toAnswer())
                            .code())
                    .isEqualTo(ErrorCode.OUT_OF_MEMORY);
            assertThat(executor.answer(counting.apply(Steps.fillingItsMemory())))
                    .containsExactly("7");

            for (Step quitter : List.of(Steps.exiting(), Steps.onAnotherThread(Steps.exiting()))) {
                Failure failure = executor.fail(counting.apply(quitter).toAnswer());
                assertThat(failure.code()).isEqualTo(ErrorCode.USER_CODE_FAILED);
                assertThat(failure.message()).contains("System.exit", "Steps.java:");
            }
            assertThat(executor.answer(counting.apply(Steps.identity()))).containsExactly("7");

            executor.send(counting.apply(Steps.hoardingInAStaticField()).toAnswer());
            assertThat(executor.process().waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(executor.process().exitValue()).isEqualTo(3);
            assertThat(executor.output()).isEqualTo("Terminating due to java.lang.OutOfMemoryError\n");
        }
    }

    /** Takes a minute and some 15 GB of disk, so it runs only when given a size, as in {@code -Dexecutor.memory=1g}. */
    @Test
    @EnabledOnOs(OS.LINUX)
    @EnabledIfSystemProperty(named = "executor.memory", matches = ".+")
    void sortsAndJoinsFourTimesItsMemoryWithinItsLimit() throws IOException {
        DataSize limit = DataSize.parse(System.getProperty("executor.memory"));
        DataSize kernel = MemoryLayout.of(limit).kernel();
        long rows = 4 * limit.bytes() / 256;
        try (ExecutorProcess executor = new ExecutorProcess(folder, new ExecutorSize(1, limit))) {
            Orders.Written data = executor.write(query("SELECT range * 7919 % " + rows + " AS c0, concat(range, "
                            + KernelSql.string("x".repeat(248)) + ") AS c1 FROM range(" + rows + ")")
                    .within(1, kernel)
                    .toShuffle(1, "bigint", "string"));
            assertThat(data.report().metrics().shuffleBytes()).isGreaterThan(limit.times(4));

            FromExecutor.TaskSucceeded sort = executor.succeed(query("SELECT c0, c1 FROM input0 ORDER BY c0")
                    .reading(0, 1, data)
                    .inOrder()
                    .within(1, kernel)
                    .toShuffle(1, "bigint", "string"));
            assertThat(sort.product().rows()).isEqualTo(rows);
            assertThat(sort.metrics().spilledBytes()).isGreaterThan(DataSize.ZERO);

            FromExecutor.TaskSucceeded join = executor.succeed(
                    query("SELECT count(*) FILTER (a.c1 >= b.c1)::VARCHAR FROM input0 a JOIN input1 b ON a.c0 = b.c0")
                            .reading(0, 1, data)
                            .reading(0, 1, data)
                            .within(1, kernel)
                            .toAnswer());
            assertThat(join.product().answer()).containsExactly(List.of(Long.toString(rows)));
            assertThat(join.metrics().spilledBytes()).isGreaterThan(DataSize.ZERO);

            assertThat(executor.peakMemory()).isLessThan(limit);
        }
    }
}
