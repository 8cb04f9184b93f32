package dev.pintail.cli.program;

import dev.pintail.sdk.client.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A tool of this JDK, running on this command's standard streams. */
public final class Child implements AutoCloseable {
    /** Long enough for a program to cancel its jobs. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(15);

    private final Process process;

    private Child(Process process) {
        this.process = process;
    }

    /** Starts a tool such as {@code java}. */
    public static Child start(String tool, List<String> arguments, Environment environment) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", tool).toString());
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        return new Child(builder.start());
    }

    public boolean endsWithin(Duration limit) throws InterruptedException {
        return process.waitFor(limit);
    }

    /** Waits for it to end. */
    public int exitCode() throws InterruptedException {
        return process.waitFor();
    }

    /** Asks it to stop, and kills it if it does not. */
    @Override
    public void close() {
        process.destroy();
        try {
            if (!endsWithin(STOP_LIMIT)) {
                process.destroyForcibly();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
