package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.base.Throwables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import io.fabric8.kubernetes.api.model.CapabilitiesBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSecurityContext;
import io.fabric8.kubernetes.api.model.PodSecurityContextBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operator's manifest of a pod, under the guarantees that it cannot loosen. */
final class Template {
    /** The container that is ours. Any other is the operator's sidecar. */
    static final String CONTAINER = "executor";

    private static final long USER = 65532;

    private final ObjectMeta metadata;
    private final PodSpec spec;

    private Template(PodTemplateSpec template) {
        this.metadata = Objects.requireNonNullElseGet(template.getMetadata(), ObjectMeta::new);
        this.spec = Objects.requireNonNullElseGet(template.getSpec(), PodSpec::new);
    }

    static Template empty() {
        return new Template(new PodTemplateSpec());
    }

    /** Reads YAML or JSON, or throws a {@link PintailException} that says what is wrong with it. */
    static Template read(Path file, KubernetesSerialization serialization) {
        PodTemplateSpec template;
        try {
            template = serialization.unmarshal(Files.readString(file), PodTemplateSpec.class);
        } catch (IOException e) {
            throw refusal(file, "cannot be read");
        } catch (RuntimeException e) {
            // The lines after the first would quote the file, which may hold a secret.
            throw refusal(
                    file,
                    "is not a pod's manifest: "
                            + String.valueOf(Throwables.getRootCause(e).getMessage())
                                    .lines()
                                    .findFirst()
                                    .orElse(""));
        }
        if (template == null
                || !Set.of("apiVersion", "kind")
                        .containsAll(template.getAdditionalProperties().keySet())
                || !"Pod".equals(template.getAdditionalProperties().getOrDefault("kind", "Pod"))) {
            throw refusal(file, "must be a pod's manifest, with its metadata and spec at the top");
        }
        return new Template(template);
    }

    ObjectMeta metadata() {
        return metadata;
    }

    /** What the operator says of our container. */
    ContainerBuilder container() {
        return spec.getContainers().stream()
                .filter(Template::isOurs)
                .findFirst()
                .map(ContainerBuilder::new)
                .orElseGet(() -> new ContainerBuilder().withName(CONTAINER));
    }

    /**
     * The spec of a pod that runs this container.
     *
     * @param preparations init containers, which run after the operator's
     */
    PodSpec spec(Container main, List<Container> preparations, List<Volume> volumes, Duration gracePeriod) {
        Stream<Container> sidecars = spec.getContainers().stream().filter(container -> !isOurs(container));
        return new PodSpecBuilder(spec)
                .withContainers(confine(Stream.concat(Stream.of(main), sidecars)))
                .withInitContainers(confine(Stream.concat(spec.getInitContainers().stream(), preparations.stream())))
                .addAllToVolumes(volumes)
                .withSecurityContext(confine(spec.getSecurityContext()))
                .withRestartPolicy("Never")
                .withTerminationGracePeriodSeconds(Math.max(
                        gracePeriod.toSeconds(),
                        Objects.requireNonNullElse(spec.getTerminationGracePeriodSeconds(), 0L)))
                .withAutomountServiceAccountToken(false)
                // A Service named pintail would set PINTAIL_PORT.
                .withEnableServiceLinks(false)
                .withHostNetwork(false)
                .withHostPID(false)
                .withHostIPC(false)
                .build();
    }

    private static boolean isOurs(Container container) {
        return CONTAINER.equals(container.getName());
    }

    private static PodSecurityContext confine(@Nullable PodSecurityContext wanted) {
        PodSecurityContextBuilder context = new PodSecurityContextBuilder(wanted).withRunAsNonRoot(true);
        if (!context.hasRunAsUser() || context.getRunAsUser() == 0) {
            context.withRunAsUser(USER);
        }
        if (!context.hasRunAsGroup()) {
            context.withRunAsGroup(USER);
        }
        if (!context.hasSeccompProfile()) {
            context.withNewSeccompProfile().withType("RuntimeDefault").endSeccompProfile();
        }
        return context.build();
    }

    private static List<Container> confine(Stream<Container> containers) {
        return containers
                .map(container -> new ContainerBuilder(container)
                        .editOrNewSecurityContext()
                        .withRunAsNonRoot(true)
                        .withReadOnlyRootFilesystem(true)
                        .withPrivileged(false)
                        .withAllowPrivilegeEscalation(false)
                        .withCapabilities(
                                new CapabilitiesBuilder().withDrop("ALL").build())
                        .endSecurityContext()
                        .build())
                .toList();
    }

    private static PintailException refusal(Path file, String problem) {
        return new PintailException(ErrorCode.INVALID_REQUEST, "PINTAIL_EXECUTOR_TEMPLATE " + file + " " + problem);
    }
}
