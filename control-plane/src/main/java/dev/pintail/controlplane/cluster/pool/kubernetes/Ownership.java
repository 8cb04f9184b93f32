package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.primitives.Longs;
import dev.pintail.controlplane.tenant.Tenant;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Names and labels what this process creates, and ties it to the life of the control plane's pod. */
final class Ownership {
    private static final String OWNER_LABEL = "pintail.dev/owner";
    private static final String TERM_LABEL = "pintail.dev/term";
    private static final String INSTANCE_LABEL = "app.kubernetes.io/instance";
    private static final int RUN_DIGITS = 6;

    private final PodSettings.Owner owner;

    /** Executors are numbered from 1 in each process, whose pods must not be taken for an earlier one's. */
    private final String run =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), RUN_DIGITS);

    /** Zero until this process leads. */
    private volatile long term;

    Ownership(PodSettings.Owner owner) {
        this.owner = owner;
    }

    void lead(long term) {
        this.term = term;
    }

    /** Selects the pods that any replica of this deployment has started. */
    String selector() {
        return INSTANCE_LABEL + "=" + owner.deployment() + "," + OWNER_LABEL;
    }

    /**
     * Whether a pod came from the control plane's own pod, or from an earlier leader. Terms only rise, so neither a
     * follower nor a leader that does not know of its fall can take the present leader's pods for those.
     */
    boolean mayRemove(Pod pod) {
        Map<String, String> labels = pod.getMetadata().getLabels();
        Long theirs = Longs.tryParse(labels.getOrDefault(TERM_LABEL, ""));
        return owner.uid().equals(labels.get(OWNER_LABEL)) || (theirs != null && theirs < term);
    }

    /** The name of a tenant's service account and of its storage's Secret, unless it declares others. */
    String name(Tenant tenant) {
        return owner.deployment() + "-tenant-" + tenant.name();
    }

    String name(String suffix) {
        return owner.deployment() + "-" + run + "-" + suffix;
    }

    /** Keeps the labels and annotations of the template, unless they are ours to set. */
    ObjectMeta metadata(ObjectMeta template, String suffix, String component) {
        return new ObjectMetaBuilder()
                .withName(name(suffix))
                .withAnnotations(template.getAnnotations())
                .withLabels(template.getLabels())
                .addToLabels("app.kubernetes.io/name", "pintail")
                .addToLabels(INSTANCE_LABEL, owner.deployment())
                .addToLabels("app.kubernetes.io/component", component)
                .addToLabels(OWNER_LABEL, owner.uid())
                .addToLabels(TERM_LABEL, Long.toString(term))
                .addNewOwnerReference()
                .withApiVersion("v1")
                .withKind("Pod")
                .withName(owner.name())
                .withUid(owner.uid())
                // Draining a node refuses pods that have no controller.
                .withController(true)
                .endOwnerReference()
                .build();
    }
}
