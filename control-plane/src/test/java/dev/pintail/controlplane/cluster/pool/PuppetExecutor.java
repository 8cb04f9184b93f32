package dev.pintail.controlplane.cluster.pool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stands in for the executor's jar. It leaves a file in its scratch folder, then does what its id says. */
final class PuppetExecutor {
    private PuppetExecutor() {}

    public static void main(String[] arguments) throws IOException {
        Files.writeString(Path.of(System.getenv("PINTAIL_EXECUTOR_SCRATCH"), "spill"), "rows");
        switch (System.getenv("PINTAIL_EXECUTOR_ID")) {
            case "crash" -> throw new IllegalStateException("no kernel");
            case "interrupt" -> System.exit(130);
            case "three" -> System.exit(3);
            case "hoard" -> System.out.println(new long[1 << 30].length);
            case "describe" -> {
                System.err.println(System.getenv());
                System.err.println("cores=" + Runtime.getRuntime().availableProcessors());
                System.err.println("option=" + System.getProperty("option"));
            }
            // Standard input ends if the test's JVM dies, so no puppet outlives it.
            default -> System.in.readAllBytes();
        }
    }
}
