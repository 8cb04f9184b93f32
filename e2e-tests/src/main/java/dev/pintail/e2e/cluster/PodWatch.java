package dev.pintail.e2e.cluster;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FilterWatchListDeletable;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/** Remembers every pod of an executor or a program that appears in the namespace while it is open. */
public final class PodWatch implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Map<String, PodLife> lives = new ConcurrentHashMap<>();
    private final Set<String> present = ConcurrentHashMap.newKeySet();
    private final FilterWatchListDeletable<Pod, PodList, PodResource> pods;
    private final SharedIndexInformer<Pod> informer;

    PodWatch(KubernetesClient client) {
        pods = client.pods().withLabelIn("app.kubernetes.io/component", "executor", "program");
        informer = pods.inform(new Recorder());
    }

    /** Oldest first. */
    public List<PodLife> all() {
        return lives.values().stream()
                .sorted(Comparator.comparing(PodLife::appeared))
                .toList();
    }

    /** Those that still exist, whether or not they have ended. */
    public List<PodLife> present() {
        return all().stream().filter(life -> present.contains(life.name())).toList();
    }

    public PodLife of(String executor) {
        return all().stream().filter(life -> life.isOf(executor)).findFirst().orElseThrow();
    }

    /** Waits until no pod exists. */
    public void awaitNone() {
        Awaitility.await("zero pods")
                .atMost(PATIENCE)
                .until(() -> present.isEmpty() && pods.list().getItems().isEmpty());
    }

    @Override
    public void close() {
        informer.close();
    }

    private void record(Pod pod, Predicate<Pod> hasEnded) {
        Instant now = Instant.now();
        Instant ended = hasEnded.test(pod) ? now : null;
        lives.merge(
                pod.getMetadata().getName(),
                new PodLife(pod, now, ended),
                (before, after) ->
                        new PodLife(pod, before.appeared(), before.ended() == null ? ended : before.ended()));
    }

    private final class Recorder implements ResourceEventHandler<Pod> {
        @Override
        public void onAdd(Pod pod) {
            record(
                    pod,
                    seen -> List.of("Succeeded", "Failed")
                            .contains(seen.getStatus().getPhase()));
            present.add(pod.getMetadata().getName());
        }

        @Override
        public void onUpdate(Pod before, Pod pod) {
            onAdd(pod);
        }

        @Override
        public void onDelete(Pod pod, boolean isStale) {
            record(pod, gone -> true);
            present.remove(pod.getMetadata().getName());
        }
    }
}
