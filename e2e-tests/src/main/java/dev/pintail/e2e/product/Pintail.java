package dev.pintail.e2e.product;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The {@code pintail} command, with the folder that it runs in and its environment.
 *
 * @param launcher the words before the command's arguments
 */
public record Pintail(List<String> launcher, Path folder, Map<String, String> environment) {
    /**
     * A command that has a home of its own within the folder, and sees none of this user's Pintail or AWS settings. Its
     * servers allow that folder and temporary ones. It neither uses nor makes start-up caches.
     */
    public static Pintail of(Path distribution, Path folder) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("PINTAIL_") || name.startsWith("AWS_"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("PINTAIL_HOME", folder.resolve("home").toString());
        environment.put("PINTAIL_START_CACHE", "off");
        environment.put("PINTAIL_ALLOW", folder + File.pathSeparator + System.getProperty("java.io.tmpdir"));
        environment.put("AWS_CONFIG_FILE", folder.resolve("no-aws-config").toString());
        environment.put(
                "AWS_SHARED_CREDENTIALS_FILE",
                folder.resolve("no-aws-credentials").toString());
        environment.put("AWS_EC2_METADATA_DISABLED", "true");
        return new Pintail(List.of(distribution.resolve("bin/pintail").toString()), folder, environment);
    }

    public Path home() {
        return Path.of(Objects.requireNonNull(environment.get("PINTAIL_HOME")));
    }

    public Pintail with(String name, String value) {
        return with(Map.of(name, value));
    }

    public Pintail with(Map<String, String> variables) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.putAll(variables);
        return new Pintail(launcher, folder, changed);
    }

    /** The same command, run in another folder. It keeps its home. */
    public Pintail in(Path other) {
        return new Pintail(launcher, other, environment);
    }

    /** Runs the command to its end. */
    public Exit run(String... arguments) {
        try (Invocation invocation = start(arguments)) {
            return invocation.await();
        }
    }

    /** Starts the command, with nothing on its standard input. */
    public Invocation start(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(launcher.stream(), Arrays.stream(arguments))
                        .toList())
                .directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        try {
            return new Invocation(builder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
