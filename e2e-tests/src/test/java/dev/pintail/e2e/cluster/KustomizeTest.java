package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Requirements;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installs Pintail with {@code kubectl apply -k}, changes it, and removes it. */
@Tag("cluster")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KustomizeTest {
    private static final String ID =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    private static final String NAMESPACE = "pintail-test-" + ID;
    private static final String TOKEN = UUID.randomUUID().toString();
    private static final Closer CLOSER = Closer.create();

    private static KubernetesClient client;
    private static Schema schema;
    private static Overlay overlay;
    private static Exit applied;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        Site site = Site.from(Requirements::variable);
        Config config = Config.fromKubeconfig(site.kubeconfig().toFile());
        config.setNamespace(NAMESPACE);
        client =
                CLOSER.register(new KubernetesClientBuilder().withConfig(config).build());
        Bucket bucket = new Bucket(site.s3(), NAMESPACE);
        CLOSER.register(bucket::close);
        schema = new Schema(site.databaseUrl(), "pintail_test_" + ID);
        CLOSER.register(schema::close);
        CLOSER.register(() -> client.namespaces().withName(NAMESPACE).delete());
        overlay = new Overlay(folder, site, NAMESPACE, bucket.url("depot"));
        applied = overlay.apply(TOKEN, schema.url());
    }

    @AfterAll
    static void tidyUp() throws IOException {
        CLOSER.close();
    }

    /** The namespace has the server warn of any pod below the restricted level. */
    @Test
    @Order(1)
    void theServerTakesEveryObjectWithoutAWarning() {
        assertThat(applied.err()).isEmpty();
        assertThat(applied.lines())
                .contains("ingress.networking.k8s.io/pintail created", "deployment.apps/pintail-grafana created");
    }

    @Test
    @Order(2)
    void aQueryRunsOnAPod(@TempDir Path folder) {
        String address = awaitControlPlane(Readiness::isPodReady).getStatus().getPodIP();
        Pintail command = Pintail.of(Project.DISTRIBUTION, folder)
                .with("PINTAIL_URL", "http://" + address + ":7420")
                .with("PINTAIL_TOKEN", TOKEN);

        try (PodWatch pods = new PodWatch(client)) {
            assertThat(command.run("sql", "--format", "csv", "SELECT sum(id) AS total FROM range(1001)")
                            .lines())
                    .containsExactly("total", "500500");
            assertThat(pods.present()).isNotEmpty();
        }
    }

    @ParameterizedTest
    @Order(3)
    @CsvSource(textBlock = """
            control-plane, create, pods,         '',   true
            control-plane, get,    pods,         log,  true
            control-plane, create, pods,         exec, false
            control-plane, patch,  pods,         '',   false
            control-plane, get,    secrets,      '',   false
            control-plane, list,   secrets,      '',   false
            executor,      create, pods,         '',   false
            executor,      list,   pods,         '',   false
            executor,      get,    secrets,      '',   false
            """)
    void anAccountHasOnlyItsRights(String account, String verb, String resource, String part, boolean allowed) {
        assertThat(isAllowed(account, verb, resource, part, NAMESPACE)).isEqualTo(allowed);
        assertThat(isAllowed(account, verb, resource, part, "default")).isFalse();
    }

    @Test
    @Order(4)
    void aChangedSecretMakesANewControlPlaneWhichMayBeEvictedThoughItIsNotReady() throws IOException {
        String before = awaitControlPlane(Readiness::isPodReady).getMetadata().getName();

        overlay.apply(TOKEN, "jdbc:unusable").output();

        // A pod that is still pending is evicted whatever the budget says.
        Pod after = awaitControlPlane(pod -> !pod.getMetadata().getName().equals(before)
                && "Running".equals(pod.getStatus().getPhase()));
        assertThat(Readiness.isPodReady(after)).isFalse();
        assertThat(client.pods().resource(after).evict()).isTrue();
    }

    @Test
    @Order(5)
    void deletingRemovesTheNamespace() {
        overlay.delete().output();

        assertThat(client.namespaces().withName(NAMESPACE).get()).isNull();
    }

    private static Pod awaitControlPlane(Predicate<Pod> test) {
        return Cases.await("the control plane")
                .until(
                        () -> client.pods()
                                .withLabel("app.kubernetes.io/component", "control-plane")
                                .list()
                                .getItems(),
                        pods -> pods.size() == 1 && test.test(pods.getFirst()))
                .getFirst();
    }

    private static boolean isAllowed(String account, String verb, String resource, String part, String namespace) {
        return client.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser("system:serviceaccount:" + NAMESPACE + ":pintail-" + account)
                        .withNewResourceAttributes()
                        .withVerb(verb)
                        .withResource(resource)
                        .withSubresource(part)
                        .withNamespace(namespace)
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }
}
