package dev.pintail.controlplane.cluster;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.scheduler.Timeouts;
import io.quarkus.runtime.configuration.DurationConverter;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.microprofile.config.Config;

/**
 * The settings of the cluster.
 *
 * @param executorHome the folder of the executor's jar
 * @param sdkHome the folder of the SDK's jars, without which no program can run
 * @param capacity for all executors together
 * @param programs the room for programs, which comes on top of that
 */
record ClusterSettings(
        Path scratch,
        Path executorHome,
        Optional<Path> sdkHome,
        ExecutorSize capacity,
        Programs.Allowance programs,
        Timeouts timeouts) {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration CANCEL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);
    private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(1);
    private static final Duration LONGEST_TIMEOUT = Duration.ofDays(365);
    private static final int PROGRAMS = 4;
    private static final DataSize PROGRAM_MEMORY = DataSize.ofMebibytes(1024);
    private static final DataSize SMALLEST_PROGRAM = DataSize.ofMebibytes(256);

    /** Throws a {@link PintailException} that names the first setting that is wrong, as a variable. */
    static ClusterSettings from(Config config, ExecutorSize defaultCapacity) {
        return new ClusterSettings(
                config.getValue("pintail.home", Path.class).resolve("scratch"),
                config.getValue("pintail.executor-home", Path.class),
                config.getOptionalValue("pintail.sdk-home", Path.class),
                new ExecutorSize(
                        count(config, "cores").orElse(defaultCapacity.cores()),
                        size(config, "memory", MemoryLayout.SMALLEST_EXECUTOR).orElse(defaultCapacity.memory())),
                new Programs.Allowance(
                        count(config, "max-programs").orElse(PROGRAMS),
                        size(config, "program-memory", SMALLEST_PROGRAM).orElse(PROGRAM_MEMORY)),
                new Timeouts(
                        timeout(config, "executor-start-timeout").orElse(START_TIMEOUT),
                        CANCEL_TIMEOUT,
                        timeout(config, "executor-idle-timeout").orElse(IDLE_TIMEOUT),
                        DRAIN_TIMEOUT));
    }

    private static Optional<Integer> count(Config config, String name) {
        return read(config, name, "a whole number above zero", Integer::valueOf, count -> count > 0);
    }

    private static Optional<DataSize> size(Config config, String name, DataSize smallest) {
        return read(
                config,
                name,
                "a size of at least " + smallest + ", such as 4g",
                DataSize::parse,
                size -> !smallest.exceeds(size));
    }

    private static Optional<Duration> timeout(Config config, String name) {
        return read(
                config,
                name,
                "a duration of up to a year, such as 30s or 5m",
                DurationConverter::parseDuration,
                duration -> duration.isPositive() && duration.compareTo(LONGEST_TIMEOUT) <= 0);
    }

    private static <T> Optional<T> read(
            Config config, String name, String expected, Function<String, T> parser, Predicate<T> valid) {
        String variable = "PINTAIL_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
        return config.getOptionalValue("pintail." + name, String.class)
                .filter(text -> !text.isBlank())
                .map(text -> {
                    try {
                        return Optional.of(parser.apply(text)).filter(valid).orElseThrow(IllegalArgumentException::new);
                    } catch (IllegalArgumentException | DateTimeException | PintailException e) {
                        throw new PintailException(
                                ErrorCode.INVALID_REQUEST,
                                variable + " must be " + expected + ", not '" + text + "'",
                                e);
                    }
                });
    }
}
