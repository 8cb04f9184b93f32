package dev.pintail.planner;

import static dev.pintail.planner.Shape.list;
import static dev.pintail.planner.Shape.views;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.stage.Output;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class LimitsTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    static Stream<Arguments> excesses() {
        return Stream.of(
                arguments("500,000 words", "SELECT 1" + ",1".repeat(1_000_000)),
                arguments("over 1,000 characters", "SELECT " + "9".repeat(100_000)),
                arguments("brackets nested over 200", "SELECT " + "(".repeat(100_000)),
                arguments("5,000 rules", "SELECT " + "~ ".repeat(6000) + "1"),
                arguments("5,000 rules", "SELECT 1" + " + 1".repeat(6000)),
                arguments("expressions nested over 600", Shape.SUMS.times(13)),
                arguments("nested over 3,000", Shape.UNIONS.times(16)),
                arguments("10,000 operators", views(40, "SELECT a.item FROM v%1$d a JOIN v%1$d b USING (item)")),
                arguments("250,000 parts", aliases("price", "a%1$d + a%1$d")),
                arguments("250,000 parts", aliases("price > 0", "(a%1$d OR item = %1$d) AND (a%1$d OR store = %1$d)")),
                arguments("25,000 columns", views(20, "SELECT *, * FROM v%1$d")),
                arguments("type nested over 100", views(101, "SELECT array(item) AS item FROM v%1$d")),
                arguments(
                        "type of over 25,000 parts",
                        views(60, "SELECT struct(item AS a, item AS b) AS item FROM v%1$d")),
                arguments(
                        "4,096 grouping sets",
                        "SELECT 1 FROM sales GROUP BY CUBE (" + list(40, "item + %d", ", ") + ")"),
                arguments(
                        "16,000,000 characters",
                        "SELECT '" + "x".repeat(100_000) + "' AS a, concat(" + list(1000, "a", ", ") + ") AS b"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("excesses")
    void refusesAQueryByTheNameOfItsLimit(String limit, String sql) {
        Failure failure = planning(() -> Shop.explain(sql))
                .handle((_, thrown) -> Failure.of(thrown))
                .join();

        assertThat(failure.code()).as(failure.message()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure.message()).contains(limit);
    }

    /** Allocation stands for time and memory, since it does not vary with the machine. */
    @ParameterizedTest
    @EnumSource
    void tenTimesTheSizeTakesAboutTenTimesTheWork(Shape shape) {
        assertThat(allocated(shape.times(10))).isLessThan(30 * allocated(shape.times(1)));
    }

    @Test
    void sortsRowsWhoseEstimateIsPastAnyCountOfTasks() {
        assertThat(Shop.explain("SELECT a.item, b.item, c.item FROM sales a, sales b, sales c ORDER BY 1"))
                .anyMatch(stage -> stage.contains("range partitions"));
    }

    @Test
    void anInterruptEndsPlanning() {
        CompletableFuture<?> interrupted = planning(() -> {
            Plan.Query query = (Plan.Query) Shop.plan("SELECT max(price) FROM sales");
            Thread.currentThread().interrupt();
            return query.stages().start(List.of(Optional.of(new Output.Discarded())));
        });

        assertThat(interrupted.handle((_, thrown) -> Failure.of(thrown).code()).join())
                .isEqualTo(ErrorCode.CANCELLED);
    }

    private static String aliases(String first, String next) {
        return "SELECT " + first + " AS a0, " + list(60, next + " AS a%2$d", ", ") + " FROM sales";
    }

    private static long allocated(String sql) {
        return planning(() -> {
                    Shop.explain(sql);
                    return THREADS.getCurrentThreadAllocatedBytes();
                })
                .join();
    }

    private static <T> CompletableFuture<T> planning(Supplier<T> step) {
        return CompletableFuture.supplyAsync(step, Thread.ofPlatform().stackSize(64 << 20)::start);
    }
}
