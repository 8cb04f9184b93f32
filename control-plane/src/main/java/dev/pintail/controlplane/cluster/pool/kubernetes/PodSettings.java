package dev.pintail.controlplane.cluster.pool.kubernetes;

import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * How pods are made.
 *
 * @param template the operator's manifest of a pod, on which each is based
 * @param cpuShare the CPUs requested for each core
 * @param diskPerCore the disk that an executor may spill to, for each core
 */
public record PodSettings(Owner owner, String image, Optional<Path> template, double cpuShare, DataSize diskPerCore) {
    private static final DataSize DISK_PER_CORE = DataSize.parse("8g");
    private static final DataSize SMALLEST_DISK = DataSize.parse("64m");

    /** It starts the name of each pod, and is the value of a label. */
    private static final Pattern DEPLOYMENT = Pattern.compile("[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?");

    /** Throws a {@link PintailException} that names the first variable that is wrong or missing. */
    public static PodSettings from(Variables variables) {
        Owner owner = new Owner(
                variables
                        .read(
                                "PINTAIL_DEPLOYMENT",
                                "up to 40 lower-case letters, digits and inner hyphens",
                                Function.identity(),
                                DEPLOYMENT.asMatchPredicate())
                        .orElse("pintail"),
                required("PINTAIL_NAMESPACE", variables::text),
                required("PINTAIL_POD_NAME", variables::text),
                required("PINTAIL_POD_UID", variables::text),
                required("PINTAIL_POD_IP", name -> variables.read(name, "an IP address", InetAddress::ofLiteral)));
        return new PodSettings(
                owner,
                required("PINTAIL_EXECUTOR_IMAGE", variables::text).strip(),
                variables.read("PINTAIL_EXECUTOR_TEMPLATE", "a path", Path::of),
                variables
                        .read(
                                "PINTAIL_EXECUTOR_CPU_SHARE",
                                "a number from 0.001 to 1",
                                Double::valueOf,
                                share -> share >= 0.001 && share <= 1)
                        .orElse(1.0),
                variables.size("PINTAIL_EXECUTOR_DISK_PER_CORE", SMALLEST_DISK).orElse(DISK_PER_CORE));
    }

    private static <T> T required(String name, Function<String, Optional<T>> reader) {
        return reader.apply(name)
                .orElseThrow(() -> new PintailException(
                        ErrorCode.INVALID_REQUEST, name + " must be set when PINTAIL_POOL is kubernetes"));
    }

    /** The control plane's own pod, with which the others go. */
    public record Owner(String deployment, String namespace, String name, String uid, InetAddress address) {}
}
