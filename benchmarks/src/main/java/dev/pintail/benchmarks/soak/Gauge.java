package dev.pintail.benchmarks.soak;

import dev.pintail.e2e.product.Pintail;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Something that a process holds, as Linux and the JDK report it. */
public enum Gauge {
    /** First, since it collects garbage before the others are read. */
    HEAP("heap after collection, MiB", 4),
    RESIDENT("RSS, MiB", 32),
    THREADS("threads", 8),
    DESCRIPTORS("descriptors", 8);

    private static final double MEBIBYTE = 1 << 20;

    private final String label;
    private final int noise;

    Gauge(String label, int noise) {
        this.label = label;
        this.noise = noise;
    }

    public String label() {
        return label;
    }

    /** How much it varies with no trend. */
    public int noise() {
        return noise;
    }

    public double read(ProcessHandle process) throws IOException {
        Path facts = Path.of("/proc", Long.toString(process.pid()));
        return switch (this) {
            case HEAP -> number("Total\\s+\\d+\\s+(\\d+)", histogram(process)) / MEBIBYTE;
            case RESIDENT -> number("VmRSS:\\s+(\\d+)", Files.readString(facts.resolve("status"))) / 1024;
            case THREADS -> number("Threads:\\s+(\\d+)", Files.readString(facts.resolve("status")));
            case DESCRIPTORS ->
                Objects.requireNonNull(facts.resolve("fd").toFile().list()).length;
        };
    }

    /** The mebibytes in a folder, whose files may go while it is walked. */
    public static double disk(Path folder) {
        File[] children = folder.toFile().listFiles();
        return children == null
                ? folder.toFile().length() / MEBIBYTE
                : Stream.of(children).mapToDouble(child -> disk(child.toPath())).sum();
    }

    private static String histogram(ProcessHandle process) {
        Path tools = Path.of(System.getProperty("java.home"), "bin");
        return new Pintail(List.of(tools.resolve("jcmd").toString()), tools, Map.of())
                .run(Long.toString(process.pid()), "GC.class_histogram")
                .output();
    }

    private static double number(String pattern, String text) {
        return Double.parseDouble(Pattern.compile("(?m)^" + pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1));
    }
}
