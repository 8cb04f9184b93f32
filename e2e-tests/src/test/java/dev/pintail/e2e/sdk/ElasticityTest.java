package dev.pintail.e2e.sdk;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Server;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.e2e.support.Waits;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.Dataset;
import dev.pintail.sdk.LongAccumulator;
import dev.pintail.sdk.Session;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Executors grow, leave and die under running jobs, as local processes. */
@EndToEnd
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ElasticityTest {
    private static final DataSize SMALL_HEAP =
            MemoryLayout.of(DataSize.parse("768m")).heap();

    private final Testbed testbed;
    private final Server server;
    private final Session session;

    ElasticityTest(Testbed testbed) {
        this.testbed = testbed;
        this.server = Server.start(
                testbed.embedded().with("PINTAIL_CORES", "1").with("PINTAIL_EXECUTOR_CLASSES", "1:768m,1:3g"));
        this.session = server.connect(Session.builder());
    }

    @AfterAll
    void stop() {
        try (server) {
            session.close();
        }
    }

    @Test
    void aTaskThatOutgrowsItsHeapMovesUpAClassAndItsNextRunStartsThere() throws IOException {
        String heaps = testbed.folder().resolve("heaps").toString();
        int bytes = Math.toIntExact(SMALL_HEAP.times(1.2).bytes());
        Dataset<Integer> hungry = session.parallelize(List.of(bytes), 1).map(size -> {
            note(heaps, Runtime.getRuntime().maxMemory() > size ? "large" : "small");
            return new byte[size].length;
        });

        for (int run = 0; run < 2; run++) {
            // Otherwise the task would run on whichever executor is there.
            server.invocation().executors().forEach(ProcessHandle::destroy);
            Waits.untilGone(server.invocation().executors());
            assertThat(hungry.collect()).containsExactly(bytes);
        }

        assertThat(Files.readAllLines(Path.of(heaps))).containsExactly("small", "large", "large");
    }

    @ParameterizedTest(name = "SIG{0}")
    @CsvSource({"TERM, 1", "KILL, 2"})
    void onlyAnExecutorThatDiesTakesFinishedWorkWithIt(String signal, int runs) throws IOException {
        String mapped = testbed.folder().resolve("mapped").toString();
        String signalled = testbed.folder().resolve("signalled").toString();
        LongAccumulator sum = session.longAccumulator();

        List<Integer> numbers = session.parallelize(List.of(1, 2, 3, 4, 5, 6), 2)
                .map(number -> {
                    note(mapped, number.toString());
                    sum.add(number);
                    return number;
                })
                .repartition(3)
                .map(number -> {
                    if (new File(signalled).createNewFile()) {
                        new ProcessBuilder(
                                        "sh",
                                        "-c",
                                        "kill -s " + signal + " "
                                                + ProcessHandle.current().pid())
                                .start()
                                .waitFor();
                        Thread.sleep(500);
                    }
                    return number;
                })
                .collect();

        assertThat(numbers).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6);
        assertThat(sum.value()).isEqualTo(21);
        assertThat(Files.readAllLines(Path.of(mapped))).hasSize(6 * runs);
    }

    private static void note(String file, String line) throws IOException {
        Files.write(Path.of(file), List.of(line), CREATE, APPEND);
    }
}
