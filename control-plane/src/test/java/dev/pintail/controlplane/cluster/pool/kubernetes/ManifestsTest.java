package dev.pintail.controlplane.cluster.pool.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.pintail.controlplane.cluster.pool.ExecutorLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.cluster.pool.TestAccess;
import dev.pintail.controlplane.home.Token;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.code.Program;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import io.fabric8.kubernetes.api.model.Capabilities;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.SecretEnvSource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestsTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();
    private static final ExecutorLaunch EXECUTOR =
            new ExecutorLaunch("executor-1", Tenant.DEFAULT, new ExecutorSize(2, DataSize.parse("4g")));

    private static final Tenant SALES = new Tenant(
            "sales",
            Tenant.Quota.NONE,
            Tenant.Prefixes.NONE,
            new Tenant.Identity(Optional.of("seller"), Optional.of("sales-keys")));

    @TempDir
    private Path folder;

    @Test
    void theTemplateIsKeptButCannotLoosenTheGuarantees() throws IOException {
        Pod pod = manifests(template("""
                        apiVersion: v1
                        kind: Pod
                        metadata:
                          name: mine
                          labels: {team: data, app.kubernetes.io/component: other}
                        spec:
                          serviceAccountName: reader
                          nodeSelector: {pool: batch}
                          tolerations: [{key: spot, operator: Exists}]
                          automountServiceAccountToken: true
                          hostNetwork: true
                          restartPolicy: Always
                          terminationGracePeriodSeconds: 5
                          securityContext: {runAsUser: 0}
                          containers:
                            - name: proxy
                              image: proxy
                              securityContext: {privileged: true, capabilities: {add: [NET_ADMIN]}}
                            - name: executor
                              image: other
                              command: [sh]
                              env: [{name: PINTAIL_EXECUTOR_CORES, value: "99"}, {name: TZ, value: UTC}]
                              resources: {limits: {memory: 1Mi, cpu: 3}}
                              securityContext: {readOnlyRootFilesystem: false}
                        """)).executor(EXECUTOR);

        PodSpec spec = pod.getSpec();
        Container executor = spec.getContainers().getFirst();
        assertThat(pod.getMetadata().getName()).matches("pintail-\\p{XDigit}{6}-executor-1");
        assertThat(pod.getMetadata().getLabels())
                .contains(entry("team", "data"), entry("app.kubernetes.io/component", "executor"));
        assertThat(spec.getServiceAccountName()).isEqualTo("pintail-tenant-default");
        assertThat(spec.getNodeSelector()).containsEntry("pool", "batch");
        assertThat(spec.getTolerations()).hasSize(1);
        assertThat(List.of(spec.getAutomountServiceAccountToken(), spec.getHostNetwork()))
                .containsOnly(false);
        assertThat(spec.getRestartPolicy()).isEqualTo("Never");
        assertThat(spec.getTerminationGracePeriodSeconds()).isGreaterThan(60);
        assertThat(spec.getSecurityContext().getRunAsUser()).isEqualTo(65532);
        assertThat(spec.getContainers())
                .hasSize(2)
                .extracting(Container::getSecurityContext)
                .allSatisfy(context -> {
                    assertThat(context.getPrivileged()).isFalse();
                    assertThat(context.getReadOnlyRootFilesystem()).isTrue();
                    assertThat(context.getCapabilities()).isEqualTo(new Capabilities(List.of(), List.of("ALL")));
                });
        assertThat(executor.getImage()).isEqualTo("example.com/executor:1");
        assertThat(executor.getCommand()).isEmpty();
        assertThat(executor.getEnv())
                .filteredOn(variable -> variable.getName().matches("TZ|.*CORES"))
                .extracting(EnvVar::getValue)
                .containsExactly("UTC", "2");
        assertThat(executor.getResources().getLimits())
                .containsOnly(entry("memory", new Quantity("4Gi")), entry("cpu", new Quantity("3")));
        assertThat(executor.getResources().getRequests())
                .containsOnly(
                        entry("memory", new Quantity("4Gi")),
                        entry("cpu", new Quantity("500m")),
                        entry("ephemeral-storage", new Quantity("17Gi")));
    }

    @Test
    void tokensAreInSecretsAndInNoPod() {
        Manifests manifests = manifests(Template.empty());
        ProgramLaunch program = program(Tenant.DEFAULT);
        Pod programPod = manifests.program(program);

        Map<String, String> shared =
                manifests.secret(List.of(Tenant.DEFAULT, SALES)).getStringData();
        assertThat(shared).containsKeys("default.PINTAIL_EXECUTOR_SECRET", "sales.PINTAIL_EXECUTOR_KEY");
        assertThat(Manifests.secrets(program)).containsValues("programs-token");
        assertThat(List.of(manifests.executor(EXECUTOR), programPod))
                .allSatisfy(pod -> assertThat(pod.toString())
                        .doesNotContain(shared.values())
                        .doesNotContain("programs-token"));
        assertThat(programPod.getSpec().getContainers().getFirst().getCommand()).endsWith("App", "$$(PINTAIL_TOKEN)");
    }

    @Test
    void aPodHasItsTenantsIdentityAndPartOfTheDepotWhateverTheTemplateSays() throws IOException {
        Manifests manifests = manifests(template("""
                metadata: {labels: {pintail.dev/tenant: default}}
                spec:
                  serviceAccount: pintail-control-plane
                  containers: [{name: executor, envFrom: [{configMapRef: {name: proxy}}]}]
                """));

        assertThat(List.of(
                        manifests.executor(new ExecutorLaunch("e", SALES, EXECUTOR.size())),
                        manifests.program(program(SALES))))
                .allSatisfy(pod -> {
                    assertThat(pod.getMetadata().getLabels()).containsEntry("pintail.dev/tenant", "sales");
                    assertThat(pod.getSpec().getServiceAccountName()).isEqualTo("seller");
                    assertThat(pod.getSpec().getContainers().getFirst().getEnvFrom())
                            .hasSize(2)
                            .last()
                            .extracting(EnvFromSource::getSecretRef)
                            .isEqualTo(new SecretEnvSource("sales-keys", false));
                    assertThat(YAML.asYaml(pod))
                            .contains("s3://bucket/depot/tenants/sales/")
                            .doesNotContain("default", "control-plane");
                });
    }

    @Test
    void onlyALaterLeaderOrTheSamePodMayRemoveAPod() {
        Ownership leader = ownership("leader", 5);
        Pod pod = new PodBuilder()
                .withMetadata(leader.metadata(new ObjectMeta(), "e", "executor"))
                .build();

        assertThat(new Ownership(owner("follower")).mayRemove(pod)).isFalse();
        assertThat(ownership("deposed", 4).mayRemove(pod)).isFalse();
        assertThat(ownership("successor", 6).mayRemove(pod)).isTrue();
        assertThat(new Ownership(owner("leader")).mayRemove(pod)).isTrue();
        assertThat(new Ownership(owner("leader")).name("e")).isNotEqualTo(leader.name("e"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "- a", "spec: [", "spec: {containers: 3}", "kind: Deployment", "nodeSelector: {a: b}"})
    void aWrongTemplateIsRefusedInOneLine(String text) {
        assertThatThrownBy(() -> template(text))
                .isInstanceOf(PintailException.class)
                .hasMessageMatching("PINTAIL_EXECUTOR_TEMPLATE .*");
    }

    private Template template(String text) throws IOException {
        return Template.read(Files.writeString(folder.resolve("pod.yaml"), text), YAML);
    }

    private ProgramLaunch program(Tenant tenant) {
        Program program = new Program(List.of(new Artifact("1".repeat(64))), "App", List.of("$(PINTAIL_TOKEN)"));
        return new ProgramLaunch(
                "job", tenant, new Token("programs-token"), program, Optional.empty(), null, DataSize.parse("1g"));
    }

    private static Ownership ownership(String uid, long term) {
        Ownership ownership = new Ownership(owner(uid));
        ownership.lead(term);
        return ownership;
    }

    private static PodSettings.Owner owner(String uid) {
        return new PodSettings.Owner("pintail", "batch", "pintail-0", uid, InetAddress.ofLiteral("192.0.2.7"));
    }

    private static Manifests manifests(Template template) {
        PodSettings.Owner owner = owner("uid");
        return new Manifests(
                new PodSettings(owner, "example.com/executor:1", Optional.empty(), 0.25, DataSize.parse("8g")),
                template,
                new Ownership(owner),
                TestAccess.to(Location.of("s3://bucket/depot")),
                Duration.ofMinutes(1));
    }
}
