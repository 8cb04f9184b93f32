package dev.pintail.controlplane.cluster;

import dev.pintail.controlplane.setting.Variables;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads {@code PINTAIL_EXECUTOR_CLASSES}. */
final class SizeClasses {
    private static final String VARIABLE = "PINTAIL_EXECUTOR_CLASSES";
    private static final Pattern CLASS = Pattern.compile("\\s*([1-9]\\d{0,3}):(.+)");

    private SizeClasses() {}

    /** The classes that are within the limit, smallest first. If no default is, one executor takes the whole limit. */
    static List<ExecutorSize> from(Variables variables, List<ExecutorSize> defaults, ExecutorSize limit) {
        Optional<List<ExecutorSize>> given = variables.read(
                VARIABLE,
                "a list such as 1:1g,2:4g of cores and memory, with no memory twice or below "
                        + MemoryLayout.SMALLEST_EXECUTOR,
                SizeClasses::parse,
                SizeClasses::areUsable);
        List<ExecutorSize> within = given.orElse(defaults).stream()
                .filter(size -> size.isWithin(limit))
                .toList();
        if (within.isEmpty() && given.isPresent()) {
            throw new PintailException(
                    ErrorCode.INVALID_REQUEST,
                    VARIABLE + " has no class within the " + limit + " of PINTAIL_CORES and PINTAIL_MEMORY");
        }
        return within.isEmpty() ? List.of(limit) : within;
    }

    static List<ExecutorSize> parse(String text) {
        return Stream.of(text.split(",", -1))
                .map(SizeClasses::parseClass)
                .sorted(Comparator.comparing(ExecutorSize::memory))
                .toList();
    }

    private static ExecutorSize parseClass(String text) {
        Matcher parts = CLASS.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(text);
        }
        return new ExecutorSize(Integer.parseInt(parts.group(1)), DataSize.parse(parts.group(2)));
    }

    private static boolean areUsable(List<ExecutorSize> classes) {
        return !MemoryLayout.SMALLEST_EXECUTOR.exceeds(classes.getFirst().memory())
                && classes.stream().map(ExecutorSize::memory).distinct().count() == classes.size();
    }
}
