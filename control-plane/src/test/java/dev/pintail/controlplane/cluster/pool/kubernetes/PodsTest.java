package dev.pintail.controlplane.cluster.pool.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pintail.controlplane.cluster.pool.ExecutorLaunch;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The orders of events that a real kubelet cannot be made to show at will. */
@Timeout(60)
class PodsTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final String RUNNING =
            "{phase: Running, containerStatuses: [{name: executor, state: {running: {}}}]}";

    private final FakeApi api = new FakeApi();
    private final BlockingQueue<String> delays = new LinkedBlockingQueue<>();
    private Pods pods = new Pods(api, Duration.ofMinutes(1), _ -> false);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    exitCode: 137, reason: OOMKilled          | OUT_OF_MEMORY | was OOMKilled at its limit of 1.0 GiB
                    exitCode: 1, reason: Error, message: bang | EXECUTOR_LOST | exited with status 1. Its last output: bang
                    exitCode: 137, reason: Error              | EXECUTOR_LOST | was stopped by the service
                    """)
    void aStopDoesNotHideAnEndThatTheKubeletHadYetToReport(String end, ErrorCode code, String words)
            throws InterruptedException {
        Pods.Run run = launch();
        pods.onAdd(pod(RUNNING));
        pods.stop("p");
        assertThat(api.requests.take()).isEqualTo("delete p AT_ONCE");
        assertThat(run.ending()).isNotDone();

        pods.onDelete(pod(ended("", end)), false);

        assertThat(failure(run)).isEqualTo(new Failure(code, "Executor e " + words));
    }

    @ParameterizedTest
    @CsvSource({
        "Usage of EmptyDir volume exceeds the limit, OUT_OF_DISK",
        "The node was low on resource ephemeral-storage, OUT_OF_DISK",
        "The node was low on resource memory, EXECUTOR_LOST"
    })
    void anEvictionIsNotTakenForAKill(String message, ErrorCode code) throws InterruptedException {
        Pods.Run run = launch();
        pods.onAdd(pod(ended("reason: Evicted, message: " + message + ",", "exitCode: 137, reason: Error")));

        assertThat(failure(run))
                .isEqualTo(new Failure(code, "Executor e was ended by Kubernetes: Evicted: " + message));
        assertThat(api.requests).containsExactly("delete p AT_ONCE");
    }

    @Test
    void aFullQuotaIsTriedAgainButAPolicyIsNot() throws InterruptedException {
        api.rejections.add(new PodApi.Rejection(403, "exceeded quota: small"));
        api.rejections.add(new PodApi.Rejection(403, "violates PodSecurity"));

        assertThat(failure(launch()).message()).isEqualTo("Executor e could not be started: violates PodSecurity");
        assertThat(delays).containsExactly("exceeded quota: small");
    }

    @Test
    void aDelayIsWithdrawnOnceItIsOverAndAnImpossibleImageEndsThePod() throws InterruptedException {
        Pods.Run run = launch();
        pods.onAdd(pod("{conditions: [{type: PodScheduled, status: 'False', reason: Unschedulable, message: full}]}"));
        assertThat(delays.take()).isEqualTo("Unschedulable: full");
        pods.onAdd(pod("{containerStatuses: [{name: executor, state: {waiting: {reason: ContainerCreating}}}]}"));
        assertThat(delays.take()).isEqualTo("The pod p is still starting");
        pods.onAdd(pod("{containerStatuses: [{name: executor, state: {waiting: {reason: InvalidImageName}}}]}"));
        assertThat(api.requests.take()).isEqualTo("delete p AT_ONCE");
        pods.onDelete(pod(ended("", "exitCode: 137, reason: ContainerStatusUnknown")), false);

        assertThat(failure(run).message()).isEqualTo("Executor e could not be started: InvalidImageName");
    }

    @Test
    void aSilentNodeIsNotWaitedForForEver() throws InterruptedException {
        pods = new Pods(api, Duration.ofMillis(1), _ -> false);
        Pods.Run run = launch();
        pods.onAdd(pod(RUNNING));
        pods.stopAll();

        assertThat(failure(run).message()).contains("its node says nothing");
        assertThat(api.requests).containsExactly("delete p AT_ONCE", "delete p BY_FORCE");
    }

    @Test
    void aPodThatOutstaysItsDeletionIsRemovedByForce() throws InterruptedException {
        pods = new Pods(api, Duration.ofMillis(1), _ -> false);
        Pods.Run run = launch();
        Pod deleted = pod(RUNNING);
        deleted.getMetadata().setDeletionTimestamp("2030-01-01T00:00:00Z");
        pods.onAdd(deleted);

        assertThat(failure(run).message()).contains("its node says nothing");
        assertThat(api.requests).endsWith("delete p BY_FORCE");
    }

    @Test
    void aStrayGetsTheTimeToHandOver() throws InterruptedException {
        new Pods(api, Duration.ofMinutes(1), _ -> true).onAdd(pod(RUNNING));

        assertThat(api.requests.take()).isEqualTo("delete p GENTLY");
    }

    @Test
    void aLogThatIsReadAgainRepeatsNoLine() {
        api.logs.add("2030-01-01T00:00:00.2Z one\n2030-01-01T00:00:00.1Z \n");
        api.logs.add("2030-01-01T00:00:00.2Z one\n2030-01-01T00:00:00.3Z two words");
        List<String> lines = new ArrayList<>();

        new PodLog(api, "p", lines::add).follow(() -> !lines.isEmpty());

        assertThat(lines).containsExactly("one", "", "two words");
    }

    private Pods.Run launch() throws InterruptedException {
        Pods.Run run = pods.launch(pod("{}"), Map.of(), pod -> {
            if (pod.start(delays::add)) {
                pod.awaitExit();
            }
        });
        assertThat(api.requests.take()).isEqualTo("create p");
        return run;
    }

    private static Failure failure(Pods.Run run) {
        return new ExecutorLaunch("e", Tenant.DEFAULT, new ExecutorSize(1, DataSize.parse("1g")))
                .explain(run.ending().join());
    }

    private static String ended(String reason, String termination) {
        return "{phase: Failed, %s containerStatuses: [{name: executor, state: {terminated: {%s}}}]}"
                .formatted(reason, termination);
    }

    private static Pod pod(String status) {
        return YAML.unmarshal("""
                metadata: {name: p}
                spec: {containers: [{name: executor, resources: {limits: {memory: 1Gi}}}]}
                status: %s
                """.formatted(status), Pod.class);
    }
}
