package dev.pintail.e2e;

import static dev.pintail.e2e.support.Exits.assertFailed;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.common.io.Files;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Exits;
import dev.pintail.e2e.support.Queries;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.e2e.support.Waits;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.task.MemoryLayout;
import java.io.File;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Overflow, lack of memory and a cancel keep their names, whether or not the task has already produced rows. */
@EndToEnd
class FailureKindsTest {
    /** Keeps one string, which cannot spill, of more than the kernel's share of the executor. */
    private static final String GREEDY = "SELECT length(max(repeat(CAST(id AS STRING), 300000000))) FROM range(1, 2)";

    private static Server smallest;

    private final Pintail pintail;
    private final Jobs jobs = smallest.jobs();

    FailureKindsTest(Testbed testbed) {
        pintail = smallest.command(testbed.folder());
    }

    @BeforeAll
    static void start(Testbed testbed) {
        smallest = Server.start(
                testbed.embedded().with("PINTAIL_MEMORY", Long.toString(MemoryLayout.SMALLEST_EXECUTOR.bytes())));
    }

    @AfterAll
    static void stop() {
        smallest.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT id + 9223372036854775807 FROM range(1, 10)", Queries.LATE_OVERFLOW})
    void anOverflow(String query) {
        assertFailed(pintail.run("sql", query), Exits.USER, "overflow");
        assertThat(lastFailure()).isEqualTo(ErrorCode.ARITHMETIC_OVERFLOW);
    }

    @ParameterizedTest
    @ValueSource(strings = {GREEDY, "SELECT id FROM range(500000) UNION ALL " + GREEDY})
    void lackOfMemory(String query) {
        assertFailed(pintail.run("sql", query), Exits.RESOURCES, "memory");
        assertThat(lastFailure()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
    }

    @Test
    void aCancelBeforeTheFirstRow() {
        try (Invocation command = pintail.start("sql", Queries.ENDLESS)) {
            assertCancels(Waits.untilRunning(jobs), command);
        }
    }

    @Test
    void aCancelAfterTheFirstRow() {
        String trickle = "SELECT a.id FROM range(40000000) a, range(1000000) b WHERE (a.id + b.id) % 100 = 0";
        try (Invocation command = pintail.start("sql", trickle)) {
            String job = Waits.untilRunning(jobs);
            command.awaitUntil("its first rows", () -> draftBytes() > 100_000);

            assertCancels(job, command);
        }
    }

    private void assertCancels(String job, Invocation command) {
        pintail.run("jobs", "cancel", job).output();

        assertFailed(command.await(), Exits.USER, "cancel");
        assertThat(lastFailure()).isEqualTo(ErrorCode.CANCELLED);
        assertThat(pintail.run("sql", "--format", "csv", "SELECT count(*) AS n FROM range(5)")
                        .lines())
                .as("the next job, which needs the cancelled one's cores")
                .containsExactly("n", "5");
    }

    private ErrorCode lastFailure() {
        return jobs.client().list(1, null).jobs().getFirst().failure().code();
    }

    /** No interface shows the rows of a running task, so this looks at the files that it is writing. */
    private long draftBytes() {
        return Streams.stream(Files.fileTraverser().breadthFirst(pintail.home().toFile()))
                .filter(file -> file.getName().endsWith(".arrows"))
                .mapToLong(File::length)
                .sum();
    }
}
