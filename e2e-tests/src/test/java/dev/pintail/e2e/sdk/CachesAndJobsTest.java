package dev.pintail.e2e.sdk;

import static dev.pintail.sdk.functions.call_function;
import static dev.pintail.sdk.functions.col;
import static dev.pintail.sdk.functions.lit;
import static dev.pintail.sdk.functions.max;
import static dev.pintail.sdk.functions.md5;
import static dev.pintail.sdk.functions.rand;
import static dev.pintail.sdk.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.pintail.e2e.support.EndToEnd;
import dev.pintail.e2e.support.Testbed;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.job.JobState;
import dev.pintail.protocol.job.JobStatus;
import dev.pintail.sdk.DataFrame;
import dev.pintail.sdk.Job;
import dev.pintail.sdk.LongAccumulator;
import dev.pintail.sdk.Session;
import dev.pintail.sdk.client.ResultFormat;
import dev.pintail.sdk.client.ServiceClient;
import dev.pintail.sdk.encoding.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is computed once, and jobs that nobody is waiting for. */
@EndToEnd
class CachesAndJobsTest {
    private final Testbed testbed;
    private final Session session;
    private final ServiceClient client;

    CachesAndJobsTest(Testbed testbed) {
        this.testbed = testbed;
        session = testbed.session();
        client = testbed.server().jobs().client();
    }

    @Test
    void aCacheIsReusedUntilItIsUnpersisted() throws IOException {
        Path file = Files.writeString(testbed.folder().resolve("in.csv"), "1\n2\n");
        DataFrame read = session.read().schema("n int").csv(file.toString());
        DataFrame cached = read.as("r").filter("n > 0").cache();
        assertThat(cached.count()).isEqualTo(2);
        String keeper = keeper();

        Files.delete(file);

        assertThat(cached.agg(sum("n")).first()).isEqualTo(Row.of(3L));
        assertThat(cached.agg(sum(read.col("n")), max("r.n")).first()).isEqualTo(Row.of(3L, 2));
        Files.writeString(file, "10\n20\n30\n");
        assertThat(cached.unpersist().count()).isEqualTo(3);
        assertFreed(keeper);
    }

    @Test
    void keptRowsEndWithTheirSession() throws IOException {
        DataFrame drawn;
        String keeper;
        try (Session own = anotherSession()) {
            drawn = own.range(5).select(rand()).checkpoint();
            assertThat(drawn.collect()).isEqualTo(drawn.collect());
            keeper = client.list(3, null).jobs().get(2).id();
            client.result(keeper, ResultFormat.ARROW).close();
        }

        assertFreed(keeper);
        assertThatThrownBy(drawn::count).hasMessageContaining("The session is closed");
    }

    @Test
    void collectedRowsAreFreedBeforeTheirSessionHasClosed() {
        try (Session own = anotherSession()) {
            assertThat(own.range(2).collect()).containsExactly(Row.of(0L), Row.of(1L));
        }

        assertFreed(client.list(1, null).jobs().getFirst().id());
    }

    @Test
    void aLoopWhoseHistoryDoublesEachRoundStillPlans() {
        DataFrame values = session.range(2).withColumn("n", lit(1L));
        for (int round = 0; round < 14; round++) {
            values = values.union(values).groupBy("id").agg(sum("n").as("n")).cache();
        }

        assertThat(values.collect()).containsExactlyInAnyOrder(Row.of(0L, 16_384L), Row.of(1L, 16_384L));
    }

    @Test
    void whatSeveralOutputsShareRunsOnce() {
        LongAccumulator calls = session.longAccumulator();
        session.udf().register("counted", (Long id) -> {
            calls.add(1);
            return id;
        });
        DataFrame shared =
                session.range(100).select(call_function("counted", col("id")).as("id"));
        String all = testbed.folder() + "/all";
        String total = testbed.folder() + "/total";

        session.run(
                shared.write().to(all),
                shared.agg(sum("id").as("sum")).write().format("json").to(total));

        assertThat(calls.value()).isEqualTo(100);
        assertThat(session.read().parquet(all).count()).isEqualTo(100);
        assertThat(session.read().json(total).collect()).containsExactly(Row.of(4950L));
    }

    @Test
    void aJobOutlivesItsSessionAndIsFoundByItsId() {
        String id;
        try (Session own = anotherSession()) {
            own.udf().register("loud", (Long n) -> {
                System.out.println("saw " + n);
                return n;
            });
            id = own.range(41, 42).selectExpr("loud(id) + 1").submit().id();
        }
        Job job = session.job(id);
        List<JobState> states = new ArrayList<>();

        job.await(status -> states.add(status.state()));

        assertThat(states).endsWith(JobState.SUCCEEDED);
        assertThat(job.collect()).containsExactly(Row.of(42L));
        assertThat(job.log()).contains("saw 41");
    }

    @Test
    void aJobIsCancelledByItsHandleOrByAnInterrupt() {
        DataFrame endless = session.range(1L << 40).agg(max(md5(col("id").cast("string"))));
        Job job = endless.submit();
        job.cancel();
        assertThat(catchThrowableOfType(PintailException.class, job::await)
                        .failure()
                        .code())
                .isEqualTo(ErrorCode.CANCELLED);

        Thread.currentThread().interrupt();
        assertThatThrownBy(endless::collect).hasMessageStartingWith("Interrupted");

        assertThat(Thread.interrupted()).isTrue();
        JobStatus interrupted =
                client.await(client.list(1, null).jobs().getFirst().id());
        assertThat(interrupted.id()).isNotEqualTo(job.id());
        assertThat(interrupted.state()).isEqualTo(JobState.CANCELLED);
    }

    private Session anotherSession() {
        return testbed.server().connect(Session.builder());
    }

    /** The job before the last, which filled the cache that the last one read. */
    private String keeper() throws IOException {
        String id = client.list(2, null).jobs().getLast().id();
        client.result(id, ResultFormat.ARROW).close();
        return id;
    }

    private void assertFreed(String job) {
        assertThat(catchThrowableOfType(PintailException.class, () -> client.result(job, ResultFormat.ARROW))
                        .failure()
                        .code())
                .isEqualTo(ErrorCode.NOT_FOUND);
    }
}
