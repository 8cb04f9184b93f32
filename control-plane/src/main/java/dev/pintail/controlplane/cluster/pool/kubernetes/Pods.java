package dev.pintail.controlplane.cluster.pool.kubernetes;

import dev.pintail.controlplane.cluster.pool.Ending;
import dev.pintail.protocol.error.ErrorCode;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jboss.logging.Logger;

/** The pods of this process. The informer tells it of them, and of others, of which it deletes those that are strays. */
final class Pods implements ResourceEventHandler<Pod> {
    private static final Logger LOG = Logger.getLogger(Pods.class);

    private final PodApi api;
    private final Duration removalLimit;
    private final Predicate<Pod> isStray;
    private final Map<String, Run> runs = new ConcurrentHashMap<>();

    Pods(PodApi api, Duration removalLimit, Predicate<Pod> isStray) {
        this.isStray = isStray;
        this.api = api;
        this.removalLimit = removalLimit;
    }

    /**
     * Runs a pod on a thread of its own, and returns at once.
     *
     * @param secrets as {@link PodApi#create} takes them
     * @param life starts the pod and returns when it is over, after which it is removed
     */
    Run launch(Pod manifest, Map<String, String> secrets, Consumer<LivePod> life) {
        LivePod pod = new LivePod(manifest, secrets, api, removalLimit);
        Run run = new Run(pod, new CompletableFuture<>());
        runs.put(pod.name(), run);
        Thread.ofVirtual().name(pod.name()).start(() -> {
            Ending ending = live(pod, life);
            runs.remove(pod.name());
            run.ending().complete(ending);
        });
        return run;
    }

    /** Does nothing if there is no such pod. */
    void stop(String name) {
        find(name).ifPresent(pod -> pod.stop(Ending.STOPPED));
    }

    /** Returns when they have all ended. */
    void stopAll() {
        List<Run> left = List.copyOf(runs.values());
        left.forEach(run -> run.pod().stop(Ending.STOPPED));
        left.forEach(run -> run.ending().join());
    }

    @Override
    public void onAdd(Pod pod) {
        String name = pod.getMetadata().getName();
        find(name).ifPresentOrElse(live -> live.changed(pod), () -> {
            if (!pod.isMarkedForDeletion() && isStray.test(pod)) {
                Thread.startVirtualThread(() -> api.delete(name, PodApi.Haste.GENTLY));
            }
        });
    }

    @Override
    public void onUpdate(Pod before, Pod pod) {
        onAdd(pod);
    }

    @Override
    public void onDelete(Pod pod, boolean isStale) {
        find(pod.getMetadata().getName()).ifPresent(live -> live.removed(pod));
    }

    private Optional<LivePod> find(String name) {
        return Optional.ofNullable(runs.get(name)).map(Run::pod);
    }

    private static Ending live(LivePod pod, Consumer<LivePod> life) {
        try {
            life.accept(pod);
            return pod.remove();
        } catch (RuntimeException e) {
            // Whoever waits for the end must hear of one. The pod is deleted as a stray.
            LOG.errorf(e, "Lost track of the pod %s", pod.name());
            return new Ending.Imposed(ErrorCode.INTERNAL_ERROR, "was lost: " + e);
        }
    }

    /** A pod, and how it ended, which never completes exceptionally. */
    record Run(LivePod pod, CompletableFuture<Ending> ending) {}
}
