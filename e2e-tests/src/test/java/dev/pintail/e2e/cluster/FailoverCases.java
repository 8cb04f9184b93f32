package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.Waits;
import dev.pintail.protocol.job.JobState;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Jobs outlive their leader, and its pods do not. */
abstract class FailoverCases extends Cases {
    FailoverCases(Installation installation) {
        super(installation);
    }

    /** The leader's pod stays, so Kubernetes collects nothing, and the replicas must. */
    @Test
    void afterACrashAJobGoesOnInNewPodsAndAProgramEnds() {
        run("endless", installation.bucket().url("endless")).output();
        String job = Waits.untilRunning(server.jobs());
        String program = detach("sleep");
        await("the program's output").until(() -> service.log(program).contains("Sleeping"));
        List<String> before = names(pods.present());

        // The first process of a container ignores SIGKILL from inside.
        try (ExecWatch _ = installation
                .client()
                .pods()
                .resource(replicas.leader())
                .writingError(OutputStream.nullOutputStream())
                .exec("sh", "-c", "kill -SEGV 1")) {
            assertThat(service.await(program).state()).isEqualTo(JobState.FAILED);
        }

        assertThat(before).hasSize(2);
        await("the job's second start").until(() -> printed(job, "Sleeping").size() > 1);
        await("the end of the old leader's pods")
                .untilAsserted(
                        () -> assertThat(names(pods.present())).hasSize(1).doesNotContainAnyElementsOf(before));
    }

    /** The job's second stage can finish only in pods that the new template makes. */
    @Test
    @Tag("long")
    void aRollingUpgradeInMidJobRerunsNoFinishedStage() throws IOException {
        String job = submitToTwo("held-sums", installation.bucket().url("held"));
        await("the second stage").until(() -> service.log(job).contains("reduced "));
        ConfigMap release = installation
                .client()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName("release")
                        .addToLabels(Installation.OPERATORS_OWN)
                        .endMetadata()
                        .addToData(UserProgram.RELEASE, "true")
                        .build())
                .create();
        Map<String, Object> container = Map.of(
                "name",
                "executor",
                "envFrom",
                List.of(Map.of(
                        "configMapRef", Map.of("name", release.getMetadata().getName()))));
        Replicas before = replicas;

        installation.apply(Map.of("executor_template", Map.of("spec", Map.of("containers", List.of(container)))));
        connect();

        assertThat(Stream.of(before.leader(), before.follower(), replicas.leader(), replicas.follower()))
                .map(pod -> pod.getMetadata().getName())
                .doesNotHaveDuplicates();
        assertThat(service.await(job).failure()).isNull();
        assertThat(printed(job, "mapped \\d+"))
                .hasSize(UserProgram.NUMBERS / UserProgram.KEYS)
                .doesNotHaveDuplicates();
        assertSums("held");
    }

    private static List<String> names(List<PodLife> pods) {
        return pods.stream().map(PodLife::name).toList();
    }
}
