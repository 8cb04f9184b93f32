package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.cluster.pool.kubernetes.PodSettings;
import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Capacity;
import dev.pintail.scheduler.Timeouts;
import io.quarkus.runtime.configuration.DurationConverter;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The settings of the cluster.
 *
 * @param programs the room for programs, which comes on top of the executors' capacity
 * @param pods present if executors and programs run on Kubernetes
 */
record ClusterSettings(Capacity capacity, Timeouts timeouts, Programs.Allowance programs, Optional<PodSettings> pods) {
    private static final Defaults ON_KUBERNETES = new Defaults(
            new ExecutorSize(32, DataSize.parse("128g")),
            SizeClasses.parse("1:1g,2:4g,4:16g,8:64g"),
            Duration.ofMinutes(5),
            Duration.ofSeconds(10));

    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration SILENCE_TIMEOUT = Duration.ofSeconds(20);
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);
    private static final int LARGEST_COUNT = 100_000;
    private static final int PROGRAMS = 4;
    private static final DataSize PROGRAM_MEMORY = DataSize.ofMebibytes(1024);
    private static final DataSize SMALLEST_PROGRAM = DataSize.ofMebibytes(256);

    /**
     * Throws a {@link PintailException} that names the first variable that is wrong.
     *
     * @param machine what local executors may have, unless a variable says otherwise
     */
    static ClusterSettings from(Variables variables, ExecutorSize machine) {
        Optional<PodSettings> pods = variables
                .choice("PINTAIL_POOL", "local", "kubernetes")
                .filter("kubernetes"::equals)
                .map(_ -> PodSettings.from(variables));
        Defaults defaults = pods.isPresent()
                ? ON_KUBERNETES
                : new Defaults(machine, List.of(), Duration.ofMinutes(1), Duration.ofMinutes(5));
        return new ClusterSettings(
                capacity(variables, defaults),
                new Timeouts(
                        timeout(variables, "PINTAIL_EXECUTOR_START_TIMEOUT").orElse(defaults.start()),
                        CANCEL_TIMEOUT,
                        timeout(variables, "PINTAIL_EXECUTOR_IDLE_TIMEOUT").orElse(defaults.idle()),
                        timeout(variables, "PINTAIL_EXECUTOR_DRAIN_TIMEOUT").orElse(DRAIN_TIMEOUT),
                        timeout(variables, "PINTAIL_EXECUTOR_SILENCE_TIMEOUT").orElse(SILENCE_TIMEOUT)),
                new Programs.Allowance(
                        count(variables, "PINTAIL_MAX_PROGRAMS", 1).orElse(PROGRAMS),
                        variables
                                .size("PINTAIL_PROGRAM_MEMORY", SMALLEST_PROGRAM)
                                .orElse(PROGRAM_MEMORY)),
                pods);
    }

    /** Where executors reach a service that listens on this address. */
    InetAddress addressOf(InetAddress host) {
        if (pods.isEmpty()) {
            return host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host;
        }
        if (host.isLoopbackAddress()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "PINTAIL_HOST must be an address that pods can reach, such as 0.0.0.0, when PINTAIL_POOL is kubernetes");
        }
        return pods.get().owner().address();
    }

    private static Capacity capacity(Variables variables, Defaults defaults) {
        ExecutorSize limit = new ExecutorSize(
                count(variables, "PINTAIL_CORES", 1).orElse(defaults.limit().cores()),
                variables
                        .size("PINTAIL_MEMORY", MemoryLayout.SMALLEST_EXECUTOR)
                        .orElse(defaults.limit().memory()));
        List<ExecutorSize> classes = SizeClasses.from(variables, defaults.classes(), limit);
        int warm = count(variables, "PINTAIL_WARM_EXECUTORS", 0).orElse(0);
        if (!classes.getFirst().times(warm).isWithin(limit)) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    "PINTAIL_WARM_EXECUTORS is %s, but that many executors of %s exceed the %s of PINTAIL_CORES and PINTAIL_MEMORY"
                            .formatted(warm, classes.getFirst(), limit));
        }
        return new Capacity(classes, limit, warm);
    }

    private static Optional<Integer> count(Variables variables, String name, int least) {
        return variables.read(
                name,
                "a whole number from " + least + " to " + LARGEST_COUNT,
                Integer::valueOf,
                count -> count >= least && count <= LARGEST_COUNT);
    }

    private static Optional<Duration> timeout(Variables variables, String name) {
        return variables.read(
                name,
                "a duration of up to a year, such as 30s or 5m",
                DurationConverter::parseDuration,
                duration -> duration.isPositive() && duration.compareTo(LONGEST_TIMEOUT) <= 0);
    }

    /** The defaults that differ between the pools. */
    private record Defaults(ExecutorSize limit, List<ExecutorSize> classes, Duration start, Duration idle) {}
}
