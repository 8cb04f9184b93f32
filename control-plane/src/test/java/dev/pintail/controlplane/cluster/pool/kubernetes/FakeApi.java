package dev.pintail.controlplane.cluster.pool.kubernetes;

import io.fabric8.kubernetes.api.model.Pod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** An API server whose answers a test lines up, and which tells the test of each request. */
final class FakeApi implements PodApi {
    final Queue<Rejection> rejections = new ConcurrentLinkedQueue<>();
    final Queue<String> logs = new ConcurrentLinkedQueue<>();
    final BlockingQueue<String> requests = new LinkedBlockingQueue<>();

    @Override
    public Optional<Rejection> create(Pod pod, Map<String, String> secrets) {
        requests.add("create " + pod.getMetadata().getName());
        return Optional.ofNullable(rejections.poll());
    }

    @Override
    public void delete(String name, Haste haste) {
        requests.add("delete " + name + " " + haste);
    }

    @Override
    public InputStream log(String name, Instant since) throws IOException {
        if (logs.isEmpty()) {
            throw new IOException("the kubelet is away");
        }
        return new ByteArrayInputStream(logs.remove().getBytes(StandardCharsets.UTF_8));
    }
}
