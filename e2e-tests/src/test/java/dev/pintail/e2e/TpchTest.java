package dev.pintail.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.answers.Query;
import dev.pintail.e2e.answers.Recording;
import dev.pintail.e2e.product.Jobs;
import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Place;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.e2e.workload.Tpch;
import dev.pintail.protocol.job.JobSettings;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 queries give Spark's rows and types at scale 1, wherever the data is and however many executors share it. */
@EndToEnd
class TpchTest {
    private final Testbed testbed;
    private final Jobs jobs;

    TpchTest(Testbed testbed) {
        this.testbed = testbed;
        this.jobs = testbed.server().jobs();
    }

    /** Each query is read from both places, but with each sizing from only one. */
    private static Stream<Arguments> placesAndQueries(int turn) {
        Place[] places = Place.values();
        return Tpch.QUERIES.stream().map(query -> Arguments.of(places[(query + turn) % places.length], query));
    }

    static Stream<Arguments> withDefaultSizing() {
        return placesAndQueries(0);
    }

    static Stream<Arguments> withTwoExecutors() {
        return placesAndQueries(1);
    }

    static Stream<Arguments> withThreeExecutors() {
        return placesAndQueries(0);
    }

    @ParameterizedTest(name = "q{1} from {0}")
    @MethodSource
    void withDefaultSizing(Place place, int query) throws IOException {
        assertSparksAnswer(place, query, JobSettings.DEFAULT);
    }

    @ParameterizedTest(name = "q{1} from {0}")
    @MethodSource
    void withTwoExecutors(Place place, int query) throws IOException {
        assertSharedBy(2, assertSparksAnswer(place, query, Jobs.executors(2)));
    }

    @ParameterizedTest(name = "q{1} from {0}")
    @MethodSource
    @Tag("long")
    void withThreeExecutors(Place place, int query) throws IOException {
        assertSharedBy(3, assertSparksAnswer(place, query, Jobs.executors(3)));
    }

    private JobStatus assertSparksAnswer(Place place, int number, JobSettings settings) throws IOException {
        Recording spark = Recording.read(Project.RESOURCES.resolve("tpch/scale-1.answers"))
                .get(number - 1);
        Query query = testbed.tpch(place).query(number);

        JobStatus job = jobs.run(query, settings);

        assertThat(job.failure()).as("the failure of %s", spark.title()).isNull();
        assertThat(Recording.of(Tpch.name(number), query, jobs.answer(job))).isEqualTo(spark);
        return job;
    }

    private static void assertSharedBy(int executors, JobStatus job) {
        assertThat(job.stages().stream()
                        .flatMap(stage -> stage.executors().stream())
                        .distinct())
                .as("the executors of %s", job.stages())
                .hasSize(executors);
        assertThat(job.metrics().flightBytes()).as("bytes over Flight").isGreaterThan(DataSize.ZERO);
    }
}
