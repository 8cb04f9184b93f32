package dev.pintail.e2e.cluster;

import com.google.common.io.Closer;
import dev.pintail.e2e.product.Pintail;
import dev.pintail.e2e.product.Server;
import dev.pintail.protocol.task.ExecutorSize;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Pintail, installed by {@code tofu apply} with a namespace, a bucket and a schema of its own, which closing removes. */
public final class Installation implements AutoCloseable {
    /** Labels what is made here and not by the module, as an operator's own Secrets would be. */
    public static final Map<String, String> OPERATORS_OWN = Map.of("example.com/made-by", "operator");

    /** Says, beside a tenant's storage keys, whose they are. The tests' S3 has only one pair. */
    public static final String KEYS_OWNER = "KEYS_OWNER";

    private static final String DEPLOYMENT = "pintail";
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Requests are kept small, so that a node of two cores has room for several pods. */
    private static final String CPU_SHARE = "0.1";

    private final Closer closer;
    private final KubernetesClient client;
    private final Bucket bucket;
    private final Tofu tofu;
    private final Pintail command;

    private Installation(
            Site site,
            Path project,
            Path folder,
            ExecutorSize limit,
            Map<String, String> settings,
            List<String> tenants,
            Closer closer)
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
        tofu.apply(tenants.isEmpty() ? Map.of() : Map.of("tenants", declare(tenants, site.s3())));
        command = Pintail.of(project.resolve("cli/target/pintail"), folder)
                .with("PINTAIL_TOKEN", secret("pintail-control-plane", "PINTAIL_TOKEN"));
    }

    /**
     * Returns once the control plane is ready.
     *
     * @param folder an empty one, for Terraform's state
     * @param limit what all executors together may have
     * @param settings more variables for the control plane
     * @param tenants besides {@code default}. Each may use the folder of its name in the bucket
     */
    public static Installation apply(
            Site site,
            Path project,
            Path folder,
            ExecutorSize limit,
            Map<String, String> settings,
            List<String> tenants)
            throws IOException {
        Closer closer = Closer.create();
        try {
            return new Installation(site, project, folder, limit, settings, tenants, closer);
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

    /** The leader, whose address changes with its pod. */
    public Server server() {
        return server(replicas().leader());
    }

    public Server server(Pod replica) {
        return new Server(command, null, Replicas.url(replica));
    }

    /** Waits until there are two, and both are ready. */
    public Replicas replicas() {
        return Replicas.await(client, pod -> true);
    }

    /** One entry of a Secret. */
    public String secret(String name, String key) {
        String encoded = client.secrets().withName(name).get().getData().get(key);
        return new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
    }

    /** Runs {@code tofu apply} with these variables changed. */
    public void apply(Map<String, Object> changes) throws IOException {
        tofu.apply(changes);
    }

    /** Sets variables as {@code kubectl set env} does, and waits for the replicas that have them. */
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
        Replicas.await(
                client, pod -> pod.getSpec().getContainers().get(0).getEnv().containsAll(added));
    }

    /** Runs {@code tofu destroy}. */
    public void destroy() {
        tofu.destroy();
    }

    @Override
    public void close() throws IOException {
        closer.close();
    }

    private Map<String, Object> declare(List<String> tenants, Site.S3 s3) {
        Map<String, Object> declared = new HashMap<>();
        declared.put("default", Map.of("storage_secret", createKeys("default", s3)));
        for (String tenant : tenants) {
            declared.put(
                    tenant,
                    Map.of("storage_secret", createKeys(tenant, s3), "read_write", List.of(bucket.url(tenant))));
        }
        return declared;
    }

    private String createKeys(String tenant, Site.S3 s3) {
        String name = "keys-of-" + tenant;
        client.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withLabels(OPERATORS_OWN)
                        .endMetadata()
                        .addToStringData("AWS_ACCESS_KEY_ID", s3.accessKey())
                        .addToStringData("AWS_SECRET_ACCESS_KEY", s3.secretKey())
                        .addToStringData(KEYS_OWNER, tenant)
                        .build())
                .create();
        return name;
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
        variables.put("control_plane", Map.of("cpu", "50m"));
        variables.put("cores", limit.cores());
        variables.put("memory", (limit.memory().bytes() >> 20) + "m");
        variables.put("environment", environment);
        variables.put("shared_environment", Map.of("AWS_EC2_METADATA_DISABLED", "true"));
        variables.put("rollout_timeout", PATIENCE.toSeconds() + "s");
        return variables;
    }
}
