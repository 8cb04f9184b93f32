package dev.pintail.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pintail.protocol.stage.KernelSql;
import dev.pintail.protocol.type.DataSize;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelsTest {
    private final BufferAllocator allocator = new RootAllocator();
    private final Kernels kernels = new Kernels(1);

    @TempDir
    private Path folder;

    @AfterEach
    void close() {
        kernels.close();
        allocator.close();
    }

    @Test
    void aKernelServesAgainForAFileThatItHasRead() {
        Path file = write("a", 3);

        assertThat(count(file, List.of(file))).isEqualTo(count(file, List.of(file)));
    }

    @Test
    void aKernelThatHasHeldMuchServesAgainUntilItsMemoryIsWanted() {
        Path first = groupManyRows();
        Path second = groupManyRows();
        kernels.releaseFreedMemory();

        assertThat(second).isEqualTo(first);
        assertThat(groupManyRows()).isNotEqualTo(first);
    }

    @Test
    void aQueryAfterALargeOneHasItsOwnPeakAndTheSameLock() {
        Path large = groupManyRows();

        try (Kernel kernel = take(List.of(), List.of())) {
            String query =
                    "SELECT 1 WHERE current_setting('TimeZone') = 'UTC' AND current_setting('max_expression_depth') = 100000";
            assertThat(kernel.spillFolder()).isEqualTo(large);
            assertThat(kernel.stream(query, 1024, _ -> {})).isOne();
            assertThat(kernel.peaks().areSlight()).isTrue();
            assertThatThrownBy(() -> kernel.execute("SET enable_profiling = 'json'"))
                    .rootCause()
                    .hasMessageContaining("locked");
        }
    }

    @Test
    void eachKernelHasItsOwnLimitAndTaskWhateverTheLastOneHad() {
        int[] mebibytes = {64, 64, 96, 64};
        for (int task = 0; task < mebibytes.length; task++) {
            KernelSettings settings =
                    new KernelSettings(1, DataSize.ofMebibytes(mebibytes[task]), List.of(), List.of(), false);
            try (Kernel kernel = kernels.take(settings, task, folder, allocator)) {
                String query = "SELECT 1 WHERE current_setting('memory_limit') = '%d.0 MiB' AND %s = %d"
                        .formatted(mebibytes[task], KernelSql.TASK, task);
                assertThat(kernel.stream(query, 1024, _ -> {})).isOne();
                kernel.peaks();
            }
        }
    }

    @Test
    void aFileThatIsReplacedIsReadAnew() {
        Path file = write("a", 3);
        Counted before = count(file, List.of(file));
        write("a", 5);
        Counted after = count(file, List.of(file));

        assertThat(List.of(before.rows(), after.rows())).containsExactly(3L, 5L);
        assertThat(after.kernel()).isNotEqualTo(before.kernel());
    }

    @Test
    void aFileThatNoTaskWasGivenStaysOutOfReach() {
        Path given = write("a", 3);
        Path other = write("b", 3);
        count(given, List.of(given));

        assertThatThrownBy(() -> count(other, List.of(given))).rootCause().hasMessageContaining("Permission");
    }

    private Path groupManyRows() {
        try (Kernel kernel = take(List.of(), List.of())) {
            kernel.stream(
                    "SELECT count(*) FROM (SELECT DISTINCT repeat('x', 1000) || range FROM range(20000))",
                    1024,
                    _ -> {});
            assertThat(kernel.peaks().areSlight()).isFalse();
            return kernel.spillFolder();
        }
    }

    private Path write(String name, int rows) {
        Path file = folder.resolve(name + ".parquet");
        try (Kernel kernel = take(List.of(), List.of(folder))) {
            kernel.execute("COPY (FROM range(" + rows + ")) TO " + KernelSql.string(file.toString()));
        }
        return file;
    }

    private Counted count(Path file, List<Path> allowed) {
        try (Kernel kernel = take(allowed, List.of())) {
            long rows = kernel.stream("FROM read_parquet(" + KernelSql.string(file.toString()) + ")", 1024, _ -> {});
            kernel.peaks();
            return new Counted(rows, kernel.spillFolder());
        }
    }

    private Kernel take(List<Path> files, List<Path> outputs) {
        return kernels.take(
                new KernelSettings(1, DataSize.ofMebibytes(64), files, outputs, false), 0, folder, allocator);
    }

    /** A kernel is known by its spill folder. */
    private record Counted(long rows, Path kernel) {}
}
