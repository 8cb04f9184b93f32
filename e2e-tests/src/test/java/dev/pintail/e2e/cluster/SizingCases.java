package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.protocol.job.StageStatus;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.sdk.Session;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Pods are as large as their tasks need, and can be taken away. */
abstract class SizingCases extends Cases {
    private static final DataSize SMALL = DataSize.parse("1g");
    private static final DataSize LARGE = DataSize.parse("4g");

    SizingCases(Installation installation) {
        super(installation);
    }

    @Test
    void aSmallJobAndAHungryOneGetPodsOfDifferentClasses() {
        String keys = installation.bucket().url("keys");
        long rows = 5_000_000;

        try (Session session = server.connect(Session.builder())) {
            assertThat(session.range(1000).count()).isEqualTo(1000);
            assertThat(memoryOfNewestJob()).containsOnly(SMALL);

            session.range(rows)
                    .selectExpr("concat(md5(cast(id AS STRING)), md5(cast(-id AS STRING))) AS key")
                    .write()
                    .parquet(keys);

            assertThat(session.read().parquet(keys).distinct().count()).isEqualTo(rows);
            assertThat(memoryOfNewestJob()).contains(LARGE);
        }
    }

    @Test
    void anOomKilledJobFinishesOnALargerPodAndItsSecondRunIsNotKilled() {
        String bytes = Long.toString(SMALL.times(1.25).bytes());

        assertThat(run("touch", bytes).lines()).containsExactly(bytes);
        assertThat(memoryOfNewestJob()).containsOnly(LARGE);
        assertThat(service.clusterHistory(10).decisions())
                .anyMatch(decision -> decision.reason().contains("OOMKilled"));
        pods.awaitNone();
        assertThat(killedPods()).map(PodLife::memory).containsExactly(SMALL);

        assertThat(run("touch", bytes).lines()).containsExactly(bytes);
        pods.awaitNone();
        assertThat(killedPods()).hasSize(1);
    }

    @Test
    void deletingAPodInMidJobRerunsNoFinishedTask() {
        Bucket bucket = installation.bucket();
        String job = submitToTwo("slow-sums", bucket.url("sums"));
        await("the second stage")
                .failFast(() -> assertThat(service.status(job).failure()).isNull())
                .until(() -> service.log(job).contains("reduced "));
        String executor = service.status(job).stages().getFirst().executors().getFirst();

        installation.client().pods().withName(pods.of(executor).name()).delete();

        await("the pod's end").until(() -> pods.of(executor).ended() != null);
        StageStatus reading = service.status(job).stages().getLast();
        assertThat(reading.finishedTasks() + reading.runningTasks())
                .as("the tasks that had started when the pod had gone")
                .isLessThan(reading.tasks());
        assertThat(pods.of(executor).exitReason()).isEqualTo("Completed");
        assertThat(service.await(job).failure()).isNull();
        assertThat(printed(job, "(mapped|reduced) \\d+"))
                .hasSize(UserProgram.NUMBERS / UserProgram.KEYS + UserProgram.KEYS)
                .doesNotHaveDuplicates();
        assertSums("sums");
        await("the removal of the spooled shuffle")
                .until(() -> bucket.files("depot/tenants/default/spool/").isEmpty());
    }

    /** That of each pod that finished one of its tasks. */
    private List<DataSize> memoryOfNewestJob() {
        return newestJob().stages().stream()
                .flatMap(stage -> stage.executors().stream())
                .map(executor -> pods.of(executor).memory())
                .toList();
    }

    private List<PodLife> killedPods() {
        return pods.all().stream()
                .filter(pod -> pod.exitReason().equals("OOMKilled"))
                .toList();
    }
}
