package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.e2e.support.Waits;
import dev.pintail.protocol.job.JobState;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No pod outlives the job or the control plane that wanted it. */
abstract class OrphanCases extends Cases {
    OrphanCases(Installation installation) {
        super(installation);
    }

    @Test
    void cancellingLeavesNoPod() {
        List<String> jobs = List.of(startEndlessJob(), startEndlessProgram());

        jobs.forEach(service::cancel);

        assertThat(jobs).map(id -> service.await(id).state()).containsOnly(JobState.CANCELLED);
        pods.awaitNone();
    }

    /** Its pod stays, so Kubernetes collects nothing, and the next container must. */
    @Test
    void aCrashOfTheControlPlaneLeavesNoPod() {
        List<String> jobs = List.of(startEndlessJob(), startEndlessProgram());

        // The first process of a container ignores SIGKILL from inside.
        try (ExecWatch _ = installation
                .client()
                .pods()
                .resource(installation.controlPlane())
                .writingError(OutputStream.nullOutputStream())
                .exec("sh", "-c", "kill -SEGV 1")) {
            installation.awaitControlPlane(
                    pod -> pod.getStatus().getContainerStatuses().getFirst().getRestartCount() == 1);
        }

        pods.awaitNone();
        assertThat(jobs)
                .allSatisfy(
                        id -> assertThat(service.await(id).failure().message()).contains("died"));
    }

    @Test
    void replacingTheControlPlaneLeavesNoPod() {
        List<String> jobs = List.of(startEndlessJob(), startEndlessProgram());

        installation.restartWith(Map.of("PINTAIL_LOG_LEVEL", "info"));

        connect();
        pods.awaitNone();
        assertThat(jobs).map(id -> service.await(id).state()).containsOnly(JobState.CANCELLED);
    }

    private String startEndlessJob() {
        run("endless", installation.bucket().url("endless")).output();
        return Waits.untilRunning(server.jobs());
    }

    private String startEndlessProgram() {
        String id = detach("sleep");
        await("the program's output").until(() -> service.log(id).contains("Sleeping"));
        return id;
    }
}
