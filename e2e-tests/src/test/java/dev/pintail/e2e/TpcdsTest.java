package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Answer;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.e2e.workload.Tpcds;
import dev.pintail.protocol.job.JobSettings;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The queries give Spark's answers at a tiny scale. {@code benchmarks/run queries tpcds} checks any other. */
@EndToEnd
@Tag("long")
class TpcdsTest {
    /** Real exchanges cost several times as much, so only one query in this many has them. */
    private static final int SPREAD_EVERY = 8;

    private final Testbed testbed;

    TpcdsTest(Testbed testbed) {
        this.testbed = testbed;
    }

    @TestFactory
    Stream<DynamicTest> queries() throws IOException {
        Tpcds tpcds = Tpcds.generate(
                testbed.embedded(), new BigDecimal("0.01"), Project.ROOT.resolve("e2e-tests/target/tpcds"));
        List<Recording> spark = Recording.read(Project.RESOURCES.resolve("tpcds/scale-0.01.answers"));
        assertThat(Tpcds.QUERIES)
                .as("the queries left out, which divide by zero in Spark at this scale")
                .filteredOn(name ->
                        spark.stream().noneMatch(answer -> answer.title().equals(name)))
                .containsExactly("q12", "q90");
        Jobs jobs = testbed.server().jobs();
        // Those with exchanges come together, since each change in the number of executors starts new ones.
        return IntStream.range(0, spark.size())
                .boxed()
                .sorted(Comparator.comparing(index -> index % SPREAD_EVERY == 0))
                .map(index -> {
                    String name = spark.get(index).title();
                    return DynamicTest.dynamicTest(name, () -> {
                        Answer answer = jobs.answer(jobs.run(
                                tpcds.query(name),
                                index % SPREAD_EVERY == 0 ? Jobs.executors(2) : JobSettings.DEFAULT));
                        assertThat(tpcds.recording(name, answer))
                                .as("%s", answer)
                                .isEqualTo(spark.get(index));
                    });
                });
    }
}
