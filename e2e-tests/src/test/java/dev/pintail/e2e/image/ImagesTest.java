package dev.pintail.e2e.image;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.workload.Spill;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.sdk.Pair;
import dev.pintail.sdk.Session;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.testcontainers.containers.Container;
import org.testcontainers.containers.GenericContainer;

/** The images that {@code PINTAIL_TEST_REGISTRY} and {@code PINTAIL_TEST_IMAGE_TAG} name, built on this architecture. */
@Tag("image")
@Timeout(900)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ImagesTest {
    private Containers containers;

    @BeforeAll
    void start() {
        containers = new Containers();
        containers.start();
    }

    @AfterAll
    void stop() {
        if (containers != null) {
            containers.close();
        }
    }

    @Test
    void runSqlOverParquetAndLambdasWithAShuffle() {
        try (Session session = Session.connect(containers.url(), containers.token())) {
            session.range(1, 101).write().parquet("/tmp/numbers");
            session.read().parquet("/tmp/numbers").createTempView("numbers");

            assertThat(session.sql("SELECT sum(id) FROM numbers").first().<Long>getAs(0))
                    .isEqualTo(5050);
            assertThat(session.parallelize(List.of(1, 2, 3, 4, 5), 2)
                            .mapToPair(number -> Pair.of(number % 2, number))
                            .reduceByKey(Integer::sum)
                            .collect())
                    .containsExactlyInAnyOrder(Pair.of(0, 6), Pair.of(1, 9));
        }
    }

    /** With no cache named, {@code -XX:AOTMode=on} would be content with the JDK's own archive. */
    @Test
    void runFromTheirCachesAsAnOrdinaryUser() throws Exception {
        assertThat(output(containers.executor(), "grep", "-F", ".aot", "/proc/1/maps"))
                .contains("/opt/pintail/executor/executor.aot");
        assertThat(output(containers.controlPlane(), "grep", "-F", ".aot", "/proc/1/maps"))
                .contains("/opt/pintail/control-plane/control-plane.aot");
        for (GenericContainer<?> container : List.of(containers.executor(), containers.controlPlane())) {
            assertThat(output(container, "grep", "Uid", "/proc/1/status")).matches("Uid:(\\s+65532){4}\\s*");
        }
    }

    @Test
    void carryOneKernelLibraryAndTheSdk() throws Exception {
        assertThat(output(containers.executor(), "find", "/opt/pintail", "-name", "libduckdb*"))
                .hasLineCount(1);
        assertThat(output(containers.executor(), "ls", "/opt/pintail/sdk")).contains("pintail-java.jar");
    }

    /** A container's limit also counts the page cache of spilled files, which a process's resident size does not. */
    @ParameterizedTest
    @EnumSource
    void anExecutorSpillsWithinItsContainersLimit(Spill query) {
        JobStatus job = query.run(new Jobs(containers.client()), Containers.MEMORY.times(1.1));

        assertThat(job.metrics().shuffleBytes().plus(job.metrics().spilledBytes()))
                .isGreaterThan(MemoryLayout.of(Containers.MEMORY).buffers());
        assertThat(containers.executor().isRunning()).isTrue();
    }

    private static String output(GenericContainer<?> container, String... command) throws Exception {
        Container.ExecResult result = container.execInContainer(command);
        assertThat(result.getExitCode()).as(result.getStderr()).isZero();
        return result.getStdout();
    }
}
