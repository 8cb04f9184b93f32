package dev.pintail.controlplane.cluster.pool.kubernetes;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Names and labels what this process creates, and ties it to the life of the control plane's pod. */
final class Ownership {
    private static final String OWNER_LABEL = "pintail.dev/owner";
    private static final int RUN_DIGITS = 6;

    private final PodSettings.Owner owner;

    /** Executors are numbered from 1 in each process, whose pods must not be taken for an earlier one's. */
    private final String run =
            HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), RUN_DIGITS);

    Ownership(PodSettings.Owner owner) {
        this.owner = owner;
    }

    /** Selects the pods of this process, and of the earlier ones in its pod. */
    Map<String, String> selector() {
        return Map.of(OWNER_LABEL, owner.uid());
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
                .addToLabels("app.kubernetes.io/instance", owner.deployment())
                .addToLabels("app.kubernetes.io/component", component)
                .addToLabels(selector())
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
