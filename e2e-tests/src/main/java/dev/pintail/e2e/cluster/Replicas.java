package dev.pintail.e2e.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** The two pods of a control plane, at a moment when both were ready and one led. */
public record Replicas(Pod leader, Pod follower) {
    private static final int PORT = 7420;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** Waits until the client's namespace has just two, and both pass the test. */
    public static Replicas await(KubernetesClient client, Predicate<Pod> test) {
        return Awaitility.await("a leader and a follower")
                .atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(250))
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(IOException.class)
                .until(() -> find(client, test), Optional::isPresent)
                .orElseThrow();
    }

    /** Where users reach a replica. */
    public static URI url(Pod replica) {
        return URI.create("http://" + replica.getStatus().getPodIP() + ":" + PORT);
    }

    private static Optional<Replicas> find(KubernetesClient client, Predicate<Pod> test) throws IOException {
        List<Pod> pods = client.pods()
                .withLabel("app.kubernetes.io/component", "control-plane")
                .list()
                .getItems();
        if (pods.size() != 2
                || !pods.stream().allMatch(test.and(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion()))) {
            return Optional.empty();
        }
        int leader = leads(pods.get(0)) ? 0 : 1;
        return leads(pods.get(leader))
                ? Optional.of(new Replicas(pods.get(leader), pods.get(1 - leader)))
                : Optional.empty();
    }

    private static boolean leads(Pod replica) throws IOException {
        HttpURLConnection probe = (HttpURLConnection)
                url(replica).resolve("/health/leader").toURL().openConnection();
        try {
            return probe.getResponseCode() == HttpURLConnection.HTTP_OK;
        } finally {
            probe.disconnect();
        }
    }
}
