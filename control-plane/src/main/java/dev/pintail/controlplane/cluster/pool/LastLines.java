package dev.pintail.controlplane.cluster.pool;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks what best explains a JVM's end from its output. */
public final class LastLines {
    private static final Pattern STACK_FRAME = Pattern.compile("\\s+(at |\\.\\.\\. ).*");

    private LastLines() {}

    /** At most this many of the last lines, less blank ones and the stack frames that would crowd out a message. */
    public static List<String> of(Stream<String> output, int count) {
        List<String> lines = output.filter(
                        line -> !line.isBlank() && !STACK_FRAME.matcher(line).matches())
                .toList();
        return lines.subList(Math.max(0, lines.size() - count), lines.size());
    }
}
