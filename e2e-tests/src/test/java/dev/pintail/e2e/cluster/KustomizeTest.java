package dev.pintail.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Closer;
import dev.pintail.e2e.product.Exit;
import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.support.Project;
import dev.pintail.e2e.support.Requirements;
import dev.pintail.protocol.access.KeyRequest;
import dev.pintail.protocol.access.Role;
import dev.pintail.sdk.client.ServiceClient;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudget;
import io.fabric8.kubernetes.api.model.policy.v1.PodDisruptionBudgetStatus;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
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
@Tag("long")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class KustomizeTest {
    private static final String ID =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    private static final String NAMESPACE = "pintail-test-" + ID;
    private static final String TOKEN = UUID.randomUUID().toString();
    private static final Closer CLOSER = Closer.create();

    private static KubernetesClient client;
    private static Site site;
    private static Schema schema;
    private static Overlay overlay;
    private static Exit applied;

    @BeforeAll
    static void install(@TempDir Path folder) throws IOException {
        site = Site.from(Requirements::variable);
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
        assertThat(applied.code()).as(applied.err()).isZero();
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
    void aTenantsQueryRunsOnAPodOfItsOwn(@TempDir Path folder) {
        Pintail admin = command(Replicas.await(client, _ -> true), folder);
        String key = new ServiceClient(URI.create(admin.environment().get("PINTAIL_URL")), TOKEN)
                .tenants()
                .createKey(new KeyRequest("test", "sales", Role.USER, null))
                .secret();

        try (PodWatch pods = new PodWatch(client)) {
            assertThat(admin.with("PINTAIL_TOKEN", key)
                            .run("sql", "--format", "csv", "SELECT sum(id) AS total FROM range(1001)")
                            .lines())
                    .containsExactly("total", "500500");
            assertThat(pods.all())
                    .extracting(life -> life.pod().getSpec().getServiceAccountName())
                    .containsOnly("pintail-tenant-sales");
        }
    }

    @Test
    @Order(2)
    void besideOtherTenantsTheDefaultOneHasKeysOfItsOwn() {
        String owner = client.secrets()
                .withName("pintail-tenant-default")
                .get()
                .getData()
                .get(Installation.KEYS_OWNER);

        assertThat(owner).asBase64Decoded().asString(StandardCharsets.UTF_8).isEqualTo("tenants/default.env");
    }

    @Test
    @Order(3)
    void oneReplicaAtATimeMayBeEvicted() {
        Cases.await("the budget's count")
                .untilAsserted(() -> assertThat(client.resources(PodDisruptionBudget.class)
                                .withName("pintail")
                                .get()
                                .getStatus())
                        .extracting(
                                PodDisruptionBudgetStatus::getCurrentHealthy,
                                PodDisruptionBudgetStatus::getDisruptionsAllowed)
                        .containsExactly(2, 1));
    }

    @ParameterizedTest
    @Order(3)
    @CsvSource(textBlock = """
            control-plane,  create, pods,    '',   true
            control-plane,  get,    pods,    log,  true
            control-plane,  create, pods,    exec, false
            control-plane,  patch,  pods,    '',   false
            control-plane,  get,    secrets, '',   false
            control-plane,  list,   secrets, '',   false
            control-plane,  delete, secrets, '',   false
            tenant-default, create, pods,    '',   false
            tenant-sales,   list,   pods,    '',   false
            tenant-sales,   get,    secrets, '',   false
            """)
    void anAccountHasOnlyItsRights(String account, String verb, String resource, String part, boolean allowed) {
        assertThat(isAllowed(account, verb, resource, part, NAMESPACE)).isEqualTo(allowed);
        assertThat(isAllowed(account, verb, resource, part, "default")).isFalse();
    }

    @Test
    @Order(4)
    void aChangedSettingRollsTheReplicasWhoseJobsThenFailForWantOfAnImage(@TempDir Path folder) throws IOException {
        String before = Replicas.await(client, _ -> true).leader().getMetadata().getGenerateName();
        overlay.apply(
                        TOKEN,
                        schema.url(),
                        "PINTAIL_EXECUTOR_IMAGE=" + site.registry() + "/pintail-executor:never-built",
                        "PINTAIL_EXECUTOR_START_TIMEOUT=12s")
                .output();
        Pintail command = command(
                Replicas.await(
                        client, pod -> !pod.getMetadata().getGenerateName().equals(before)),
                folder);
        Files.writeString(folder.resolve("App.java"), "class App { public static void main(String[] words) {} }");

        try (Invocation query = command.start("sql", "SELECT count(*) FROM range(10)")) {
            String program = command.run("run", "--detach", "App.java").output().strip();

            assertThat(query.await().err()).containsPattern("ErrImagePull|ImagePullBackOff");
            assertThat(command.run("jobs", "wait", program).err())
                    .containsPattern("did not start within .*(ErrImagePull|ImagePullBackOff)");
        }
    }

    @Test
    @Order(5)
    void deletingRemovesTheNamespace() {
        overlay.delete().output();

        assertThat(client.namespaces().withName(NAMESPACE).get()).isNull();
    }

    private static Pintail command(Replicas replicas, Path folder) {
        return Pintail.of(Project.DISTRIBUTION, folder)
                .with("PINTAIL_URL", Replicas.url(replicas.leader()).toString())
                .with("PINTAIL_TOKEN", TOKEN);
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
