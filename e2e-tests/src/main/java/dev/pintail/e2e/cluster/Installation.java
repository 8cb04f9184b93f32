package dev.pintail.e2e.cluster;

import com.google.common.io.Closer;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.task.ExecutorSize;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Pintail, installed by {@code tofu apply} with a namespace, a bucket and a schema of its own, which closing removes. */
public final class Installation implements AutoCloseable {
    private static final String DEPLOYMENT = "pintail";
    private static final int PORT = 7420;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Requests are kept small, so that a node of two cores has room for several pods. */
    private static final String CPU_SHARE = "0.1";

    private final Closer closer;
    private final KubernetesClient client;
    private final Bucket bucket;
    private final Tofu tofu;
    private final Pintail command;

    private Installation(
            Site site, Path project, Path folder, ExecutorSize limit, Map<String, String> settings, Closer closer)
            throws IOException {
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        String name = "pintail-test-" + id;
        this.closer = closer;
        Config config = Config.fromKubeconfig(site.kubeconfig().toFile());
        config.setNamespace(name);
        client =
                closer.register(new KubernetesClientBuilder().withConfig(config).build());
        bucket = new Bucket(site.s3(), name);
        closer.register(bucket::close);
        Schema schema = new Schema(site.databaseUrl(), "pintail_test_" + id);
        closer.register(schema::close);
        // The module is not left to make it, or deleting it would hide whatever else destroying leaves.
        Namespace namespace = client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels("pod-security.kubernetes.io/enforce", "restricted")
                        .endMetadata()
                        .build())
                .create();
        closer.register(() -> client.resource(namespace).delete());
        tofu = new Tofu(project, folder, site.kubeconfig(), variables(site, limit, settings, schema));
        command = Pintail.of(project.resolve("cli/target/pintail"), folder).with("PINTAIL_TOKEN", tofu.apply());
    }

    /**
     * Returns once the control plane is ready.
     *
     * @param folder an empty one, for Terraform's state
     * @param limit what all executors together may have
     * @param settings more variables for the control plane
     */
    public static Installation apply(
            Site site, Path project, Path folder, ExecutorSize limit, Map<String, String> settings) throws IOException {
        Closer closer = Closer.create();
        try {
            return new Installation(site, project, folder, limit, settings, closer);
        } catch (IOException | RuntimeException e) {
            try (closer) {
                throw e;
            }
        }
    }

    /** An administrator's client, within the namespace. */
    public KubernetesClient client() {
        return client;
    }

    /** The service keeps its own files under {@code depot/}. */
    public Bucket bucket() {
        return bucket;
    }

    /** The caller closes the watch. */
    public PodWatch watchPods() {
        return new PodWatch(client);
    }

    /** The control plane, whose address changes with its pod. */
    public Server server() {
        return new Server(
                command, null, URI.create("http://" + controlPlane().getStatus().getPodIP() + ":" + PORT));
    }

    /** The control plane's pod, once it is ready. */
    public Pod controlPlane() {
        return awaitControlPlane(pod -> true);
    }

    /** Waits until there is one pod of the control plane, and it is ready and passes the test. */
    public Pod awaitControlPlane(Predicate<Pod> test) {
        return client.pods()
                .withLabel("app.kubernetes.io/component", "control-plane")
                .informOnCondition(pods -> pods.size() == 1
                        && Readiness.isPodReady(pods.get(0))
                        && !pods.get(0).isMarkedForDeletion()
                        && test.test(pods.get(0)))
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .get(0);
    }

    /** Sets variables as {@code kubectl set env} does, and waits for the control plane that has them. */
    public void restartWith(Map<String, String> variables) {
        List<EnvVar> added = variables.entrySet().stream()
                .map(variable -> new EnvVar(variable.getKey(), variable.getValue(), null))
                .toList();
        client.apps()
                .deployments()
                .withName(DEPLOYMENT)
                .edit(deployment -> new DeploymentBuilder(deployment)
                        .editMetadata()
                        .withResourceVersion(null)
                        .endMetadata()
                        .editSpec()
                        .editTemplate()
                        .editSpec()
                        .editFirstContainer()
                        .removeMatchingFromEnv(variable -> variables.containsKey(variable.getName()))
                        .addAllToEnv(added)
                        .endContainer()
                        .endSpec()
                        .endTemplate()
                        .endSpec()
                        .build());
        awaitControlPlane(pod -> pod.getSpec().getContainers().get(0).getEnv().containsAll(added));
    }

    /** Runs {@code tofu destroy}. */
    public void destroy() {
        tofu.destroy();
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private Map<String, Object> variables(Site site, ExecutorSize limit, Map<String, String> settings, Schema schema) {
        Map<String, String> environment = new HashMap<>(settings);
        environment.put("PINTAIL_EXECUTOR_CPU_SHARE", CPU_SHARE);
        Map<String, Object> variables = new HashMap<>();
        variables.put("namespace", client.getNamespace());
        variables.put("create_namespace", false);
        variables.put("registry", site.registry());
        variables.put("tag", site.imageTag());
        variables.put("database_url", schema.url());
        variables.put("storage", bucket.url("depot"));
        variables.put(
                "s3",
                Map.of(
                        "endpoint", site.s3().endpoint().toString(),
                        "region", site.s3().region(),
                        "access_key_id", site.s3().accessKey(),
                        "secret_access_key", site.s3().secretKey()));
        variables.put("cores", limit.cores());
        variables.put("memory", (limit.memory().bytes() >> 20) + "m");
        variables.put("environment", environment);
        variables.put("shared_environment", Map.of("AWS_EC2_METADATA_DISABLED", "true"));
        variables.put("rollout_timeout", PATIENCE.toSeconds() + "s");
        return variables;
    }
}
