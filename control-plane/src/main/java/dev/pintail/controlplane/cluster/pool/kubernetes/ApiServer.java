package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.LogWatch;
import io.fabric8.kubernetes.client.dsl.WritableOperation;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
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

    /** With no grace at all the pod would vanish before the kubelet had killed it, or had said how it ended. */
    private static final long GRACE_SECONDS = 1;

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

    /** Creates the Secret, and returns once the handler is sure to hear of every pod that has these labels. */
    void join(Secret secret, Map<String, String> labels, ResourceEventHandler<Pod> handler) {
        try {
            client.secrets().resource(secret).create();
            client.pods()
                    .withLabels(labels)
                    .runnableInformer(RESYNC.toMillis())
                    .addEventHandler(handler)
                    .exceptionHandler((hasStarted, _) -> hasStarted)
                    .run();
        } catch (KubernetesClientException e) {
            throw new PintailException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "Cannot use the Kubernetes API at " + client.getMasterUrl() + ": " + words(e),
                    e);
        }
    }

    /** Has the server judge a pod without creating it, and throws if the pod is malformed. */
    void rehearse(Pod pod) {
        Optional<Rejection> rejection = create(client.pods().resource(pod).dryRun());
        if (rejection.filter(Rejection::isMalformed).isPresent()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "Kubernetes refuses the pods that PINTAIL_EXECUTOR_TEMPLATE makes: "
                            + rejection.get().message());
        }
    }

    @Override
    public Optional<Rejection> create(Pod pod) {
        return create(client.pods().resource(pod));
    }

    private static Optional<Rejection> create(WritableOperation<Pod> request) {
        try {
            // Otherwise a misspelt field of the template would be dropped in silence.
            request.fieldValidation(Validation.STRICT).create();
            return Optional.empty();
        } catch (KubernetesClientException e) {
            boolean exists = e.getStatus() != null
                    && "AlreadyExists".equals(e.getStatus().getReason());
            return exists ? Optional.empty() : Optional.of(new Rejection(e.getCode(), words(e)));
        }
    }

    @Override
    public void delete(String name) {
        try {
            client.pods().withName(name).withGracePeriod(GRACE_SECONDS).delete();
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
