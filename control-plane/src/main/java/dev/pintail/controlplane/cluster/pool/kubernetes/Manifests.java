package dev.pintail.controlplane.cluster.pool.kubernetes;

import dev.pintail.controlplane.cluster.pool.Access;
import dev.pintail.controlplane.cluster.pool.ExecutorLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.tenant.Tenant;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.type.DataSize;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvFromSourceBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pods of executors and programs, and the Secrets through which they get their tokens and keys. */
final class Manifests {
    private static final String SECRET = "tokens";

    private static final String TENANT_LABEL = "pintail.dev/tenant";

    private static final Path SDK = Path.of("/opt/pintail/sdk");
    private static final String EXECUTOR_JAR = "/opt/pintail/executor/pintail-executor.jar";
    private static final String FETCHER = "dev.pintail.executor.FetchMain";

    private static final String SCRATCH_VOLUME = "pintail-scratch";
    private static final Path SCRATCH = Path.of("/scratch");
    private static final String TEMPORARY_VOLUME = "pintail-tmp";
    private static final Path TEMPORARY = Path.of("/tmp");
    private static final DataSize TEMPORARY_SIZE = DataSize.ofMebibytes(1024);

    /** An executor is told of less than it has, so that a task fails before the kubelet evicts the whole pod. */
    private static final double USABLE_DISK = 0.9;

    /** After the drain's time-out, for the last outputs to reach storage. */
    private static final Duration GRACE_MARGIN = Duration.ofSeconds(30);

    private final PodSettings settings;
    private final Template template;
    private final Ownership ownership;
    private final Access access;
    private final Duration drainTimeout;

    Manifests(PodSettings settings, Template template, Ownership ownership, Access access, Duration drainTimeout) {
        this.settings = settings;
        this.template = template;
        this.ownership = ownership;
        this.access = access;
        this.drainTimeout = drainTimeout;
    }

    /** What each tenant's executors share. A pod is given only its own tenant's entries. */
    Secret secret(List<Tenant> tenants) {
        Map<String, String> entries = new HashMap<>();
        for (Tenant tenant : tenants) {
            access.credentials().secrets(tenant).forEach((name, value) -> entries.put(entry(tenant, name), value));
        }
        return new SecretBuilder()
                .withMetadata(ownership.metadata(new ObjectMeta(), SECRET, "control-plane"))
                .withImmutable(true)
                .withStringData(entries)
                .build();
    }

    /** The content of the Secret that is named after a program's pod. */
    static Map<String, String> secrets(ProgramLaunch launch) {
        return Map.of(ProgramLaunch.TOKEN_VARIABLE, launch.token().secret());
    }

    Pod executor(ExecutorLaunch launch) {
        DataSize disk = settings.diskPerCore().times(launch.size().cores());
        Map<String, String> variables = new HashMap<>(launch.prepare(access, SCRATCH));
        variables.put(
                ExecutorEnvironment.DISK, Long.toString(disk.times(USABLE_DISK).bytes()));
        variables.put("JDK_JAVA_OPTIONS", String.join(" ", launch.jvmOptions()));
        EnvVar host = new EnvVarBuilder()
                .withName(ExecutorEnvironment.HOST)
                .withNewValueFrom()
                .withNewFieldRef("v1", "status.podIP")
                .endValueFrom()
                .build();
        List<EnvVar> references = new ArrayList<>(List.of(host));
        for (String name : access.credentials().secrets(launch.tenant()).keySet()) {
            references.add(fromSecret(name, SECRET, entry(launch.tenant(), name)));
        }
        Container main = container(launch.tenant(), launch.size(), disk, variables, references)
                .build();
        return pod(
                launch.tenant(),
                ownership.metadata(template.metadata(), launch.id(), "executor"),
                template.spec(main, List.of(), volumes(disk), drainTimeout.plus(GRACE_MARGIN)));
    }

    /** An init container copies the program's jars from storage, so that they are on an ordinary class path. */
    Pod program(ProgramLaunch launch) {
        String name = "program-" + launch.job();
        ExecutorSize size = new ExecutorSize(1, launch.memory());
        DataSize disk = settings.diskPerCore();
        Stream<String> fetch = Stream.concat(
                Stream.of(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        EXECUTOR_JAR,
                        FETCHER,
                        access.depot().of(launch.tenant()).artifacts().toString(),
                        SCRATCH.toString()),
                launch.program().classPath().stream().map(Artifact::hash));
        Container fetcher = container(launch.tenant(), size, disk, Map.of(), List.of())
                .withName("fetch")
                .withCommand(java(fetch))
                .build();
        Container main = container(
                        launch.tenant(),
                        size,
                        disk,
                        launch.variables(access),
                        List.of(fromSecret(ProgramLaunch.TOKEN_VARIABLE, name, ProgramLaunch.TOKEN_VARIABLE)))
                .withCommand(java(launch.jvmArguments(SCRATCH, SDK, TEMPORARY).stream()))
                .withWorkingDir(TEMPORARY.toString())
                // A program exits when its input closes.
                .withStdin(true)
                .build();
        return pod(
                launch.tenant(),
                ownership.metadata(template.metadata(), name, "program"),
                template.spec(main, List.of(fetcher), volumes(disk), GRACE_MARGIN));
    }

    /** The template is for every tenant, so the account that it names is never used. */
    private Pod pod(Tenant tenant, ObjectMeta metadata, PodSpec spec) {
        return new PodBuilder()
                .withNewMetadataLike(metadata)
                .addToLabels(TENANT_LABEL, tenant.name())
                .endMetadata()
                .withNewSpecLike(spec)
                .withServiceAccount(null)
                .withServiceAccountName(tenant.identity().serviceAccount().orElse(ownership.name(tenant)))
                .endSpec()
                .build();
    }

    /** A tenant whose account has a role needs no keys, so only a Secret that it declares must exist. */
    private EnvFromSource storageKeys(Tenant tenant) {
        Optional<String> declared = tenant.identity().storageSecret();
        return new EnvFromSourceBuilder()
                .withNewSecretRef(declared.orElse(ownership.name(tenant)), declared.isEmpty())
                .build();
    }

    private ContainerBuilder container(
            Tenant tenant, ExecutorSize size, DataSize disk, Map<String, String> variables, List<EnvVar> references) {
        List<EnvVar> environment = new ArrayList<>(references);
        new TreeMap<>(variables).forEach((name, value) -> environment.add(new EnvVar(name, literal(value), null)));
        Set<String> names = environment.stream().map(EnvVar::getName).collect(Collectors.toSet());
        return template.container()
                .withImage(settings.image())
                .withCommand(List.of())
                .withArgs(List.of())
                .removeMatchingFromEnv(variable -> names.contains(variable.getName()))
                .addAllToEnv(environment)
                .addToEnvFrom(storageKeys(tenant))
                .addToVolumeMounts(mount(SCRATCH_VOLUME, SCRATCH), mount(TEMPORARY_VOLUME, TEMPORARY))
                // The status then carries a crash's last lines, and keeps them however soon the pod is deleted.
                .withTerminationMessagePolicy("FallbackToLogsOnError")
                .editOrNewResources()
                .addToRequests("cpu", new Quantity(Math.round(size.cores() * settings.cpuShare() * 1000) + "m"))
                .addToRequests("memory", quantity(size.memory()))
                .addToLimits("memory", quantity(size.memory()))
                .addToRequests("ephemeral-storage", quantity(disk.plus(TEMPORARY_SIZE)))
                .endResources();
    }

    private EnvVar fromSecret(String variable, String secret, String key) {
        return new EnvVarBuilder()
                .withName(variable)
                .withNewValueFrom()
                .withNewSecretKeyRef(key, ownership.name(secret), false)
                .endValueFrom()
                .build();
    }

    private static String entry(Tenant tenant, String variable) {
        return tenant.name() + "." + variable;
    }

    private static List<Volume> volumes(DataSize disk) {
        return List.of(emptyDir(SCRATCH_VOLUME, disk), emptyDir(TEMPORARY_VOLUME, TEMPORARY_SIZE));
    }

    private static Volume emptyDir(String name, DataSize limit) {
        return new VolumeBuilder()
                .withName(name)
                .withNewEmptyDir()
                .withSizeLimit(quantity(limit))
                .endEmptyDir()
                .build();
    }

    private static VolumeMount mount(String volume, Path folder) {
        return new VolumeMountBuilder()
                .withName(volume)
                .withMountPath(folder.toString())
                .build();
    }

    /** The unit is the one that Kubernetes then uses in its messages. */
    private static Quantity quantity(DataSize size) {
        return new Quantity(Math.ceilDiv(size.bytes(), 1024) + "Ki");
    }

    private static List<String> java(Stream<String> arguments) {
        return Stream.concat(Stream.of("java"), arguments.map(Manifests::literal))
                .toList();
    }

    /** Keeps Kubernetes from replacing {@code $(NAME)} with the value of a variable. */
    private static String literal(String text) {
        return text.replace("$", "$$");
    }
}
