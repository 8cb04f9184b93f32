package dev.pintail.controlplane.cluster.pool;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** Stands in for the executor's jar. It leaves a file in its scratch folder, then does what its id says. */
final class PuppetExecutor {
    private PuppetExecutor() {}

    public static void main(String[] arguments) throws IOException {
        Path scratch = Path.of(System.getenv("PINTAIL_EXECUTOR_SCRATCH"));
        Files.writeString(scratch.resolve("spill"), "rows");
        switch (System.getenv("PINTAIL_EXECUTOR_ID")) {
            case "crash" -> throw new IllegalStateException("no kernel");
            case "interrupt" -> System.exit(130);
            case "three" -> System.exit(3);
            case "hoard" -> System.out.println(new long[1 << 30].length);
            case "describe" -> {
                System.err.println(System.getenv().toString().replace("\n", ""));
                System.err.println("cores=" + Runtime.getRuntime().availableProcessors());
                System.err.println("option=" + System.getProperty("option"));
            }
            // Standard input ends if the test's JVM dies, so no puppet outlives it.
            default -> {
                Properties variables = new Properties();
                variables.putAll(System.getenv());
                StringWriter text = new StringWriter();
                variables.store(text, null);
                Files.move(Files.writeString(scratch.resolve("draft"), text.toString()), scratch.resolve("variables"));
                System.in.readAllBytes();
            }
        }
    }
}
