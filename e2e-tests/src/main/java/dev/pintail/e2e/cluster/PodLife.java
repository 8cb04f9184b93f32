package dev.pintail.e2e.cluster;

import dev.pintail.protocol.type.DataSize;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A pod of an executor or a program, as it was last seen.
 *
 * @param appeared by this machine's clock
 * @param ended when it was first seen to have ended or gone, and so to have given its memory back
 */
public record PodLife(Pod pod, Instant appeared, @Nullable Instant ended) {
    public String name() {
        return pod.getMetadata().getName();
    }

    public boolean isOf(String executor) {
        return name().endsWith("-" + executor);
    }

    public Container container() {
        return pod.getSpec().getContainers().get(0);
    }

    public DataSize memory() {
        Quantity request = container().getResources().getRequests().get("memory");
        return new DataSize(Objects.requireNonNull(request).getNumericalAmount().longValue());
    }

    /** The kubelet's word for how it ended, such as {@code Completed} or {@code OOMKilled}; empty until then. */
    public String exitReason() {
        return pod.getStatus().getContainerStatuses().stream()
                .flatMap(container -> Stream.ofNullable(container.getState().getTerminated()))
                .map(ContainerStateTerminated::getReason)
                .findFirst()
                .orElse("");
    }
}
