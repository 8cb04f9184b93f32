package dev.pintail.e2e.image;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/**
 * What the control plane's local pool starts in place of an executor. It writes down the variables that a pod would be
 * given, so that a test can start the real executor in a container of its own.
 */
public final class StandIn {
    static final String LAUNCH = "/tmp/launch.properties";

    private StandIn() {}

    /** The arguments are the executor's JVM flags, and then its jar. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<String> words = List.of(arguments);
        Properties variables = new Properties();
        variables.setProperty("JDK_JAVA_OPTIONS", String.join(" ", words.subList(0, words.indexOf("-jar"))));
        for (Map.Entry<String, String> variable : System.getenv().entrySet()) {
            if (variable.getKey().startsWith("PINTAIL_")) {
                variables.setProperty(variable.getKey(), variable.getValue());
            }
        }
        Path draft = Path.of(LAUNCH + ".draft");
        try (OutputStream file = Files.newOutputStream(draft)) {
            variables.store(file, null);
        }
        Files.move(draft, Path.of(LAUNCH));
        Thread.currentThread().join();
    }
}
