package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.WritableOperation;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.cache.Store;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.jboss.logging.Logger;

/** The cluster's API server, within the control plane's namespace. */
final class ApiServer implements PodApi, AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ApiServer.class);

    private static final int RETRIES = 3;

    /** How often every pod is offered again, from memory, which makes up for a deletion that failed. */
    private static final Duration RESYNC = Duration.ofMinutes(1);

    private final KubernetesClient client;

    /** Finds the server and the credentials as every client does: in the pod, or in a kubeconfig. */
    ApiServer(String namespace) {
        client = new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder()
                        .withNamespace(namespace)
                        .withRequestRetryBackoffLimit(RETRIES)
                        .build())
                .build();
    }

    KubernetesSerialization serialization() {
        return client.getKubernetesSerialization();
    }

    /**
     * Creates the Secret, and returns once the handler is sure to hear of every pod that the selector picks.
     *
     * @return those pods, as they were last heard of
     */
    Store<Pod> join(Secret secret, String selector, ResourceEventHandler<Pod> handler) {
        try {
            client.secrets().resource(secret).create();
            return client.pods()
                    .withLabelSelector(selector)
                    .runnableInformer(RESYNC.toMillis())
                    .addEventHandler(handler)
                    .exceptionHandler((hasStarted, _) -> hasStarted)
                    .run()
                    .getStore();
        } catch (KubernetesClientException e) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "Cannot use the Kubernetes API at " + client.getMasterUrl() + ": " + words(e),
                    e);
        }
    }

    /** Has the server judge a pod without creating it, and throws if the pod is malformed. */
    void rehearse(Pod pod) {
        Optional<Rejection> rejection =
                attempt(() -> create(client.pods().resource(pod).dryRun()));
        if (rejection.filter(Rejection::isMalformed).isPresent()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "Kubernetes refuses the pods that PINTAIL_EXECUTOR_TEMPLATE makes: "
                            + rejection.get().message());
        }
    }

    @Override
    public Optional<Rejection> create(Pod pod, Map<String, String> secrets) {
        return attempt(() -> create(client.pods().resource(pod)))
                .or(() -> secrets.isEmpty() ? Optional.empty() : attempt(() -> attach(secrets, pod)));
    }

    /** The pod owns the Secret, so the service needs no right to delete any. */
    private void attach(Map<String, String> secrets, Pod manifest) {
        Secret secret = new SecretBuilder()
                .withNewMetadata()
                .withName(manifest.getMetadata().getName())
                .withNamespace(client.getNamespace())
                .withLabels(manifest.getMetadata().getLabels())
                .endMetadata()
                .withImmutable(true)
                .withStringData(secrets)
                .build();
        Pod pod = client.pods().resource(manifest).get();
        if (pod != null) {
            secret.addOwnerReference(pod);
            client.secrets().resource(secret).create();
        }
    }

    private static void create(WritableOperation<Pod> request) {
        // Otherwise a misspelt field of the template would be dropped in silence.
        request.fieldValidation(Validation.STRICT).create();
    }

    private static Optional<Rejection> attempt(Runnable creation) {
        try {
            creation.run();
            return Optional.empty();
        } catch (KubernetesClientException e) {
            boolean exists = e.getStatus() != null
                    && "AlreadyExists".equals(e.getStatus().getReason());
            return exists ? Optional.empty() : Optional.of(new Rejection(e.getCode(), words(e)));
        }
    }

    @Override
    public void delete(String name, Haste haste) {
        PodResource pod = client.pods().withName(name);
        try {
            switch (haste) {
                case GENTLY -> pod.delete();
                case AT_ONCE -> pod.withGracePeriod(1).delete();
                case BY_FORCE -> pod.withGracePeriod(0).delete();
            }
        } catch (KubernetesClientException e) {
            LOG.warnf("Cannot delete the pod %s yet: %s", name, words(e));
        }
    }

    @Override
    public InputStream log(String name, Instant since) throws IOException {
        try {
            LogWatch watch = client.pods()
                    .withName(name)
                    .inContainer(Template.CONTAINER)
                    .usingTimestamps()
                    .sinceTime(since.truncatedTo(ChronoUnit.SECONDS).toString())
                    .withReadyWaitTimeout(0)
                    .watchLog();
            return new BufferedInputStream(watch.getOutput()) {
                @Override
                public void close() {
                    watch.close();
                }
            };
        } catch (KubernetesClientException | CompletionException e) {
            throw new IOException(words(e), e);
        }
    }

    @Override
    public void close() {
        client.close();
    }

    private static String words(RuntimeException failure) {
        return failure instanceof KubernetesClientException refusal
                        && refusal.getStatus() != null
                        && refusal.getStatus().getMessage() != null
                ? refusal.getStatus().getMessage()
                : Throwables.getRootCause(failure).toString();
    }
}
