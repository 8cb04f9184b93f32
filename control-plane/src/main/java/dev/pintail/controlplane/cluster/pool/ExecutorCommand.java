package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** How to run an executor on this machine. */
public final class ExecutorCommand {
    /** What is needed to find files and reach S3. The rest may hold the user's token or a database's password. */
    private static final Pattern INHERITED = Pattern.compile(
            "AWS_.*|(?i:https?_proxy|no_proxy)|PATH|HOME|USER|XDG_.*|TMPDIR|TZ|LANG|LC_.*|LD_LIBRARY_PATH");

    private final Path home;
    private final Supplier<URI> controlUrl;
    private final String secret;
    private final Map<String, String> environment;

    /**
     * Describes the command.
     *
     * @param home the folder that holds {@code pintail-executor.jar} and {@code jvm.options}
     * @param controlUrl asked at each start, since the port is not known until the service listens
     * @param environment the service's own, of which executors get a part
     */
    public ExecutorCommand(Path home, Supplier<URI> controlUrl, String secret, Map<String, String> environment) {
        this.home = home.toAbsolutePath();
        this.controlUrl = controlUrl;
        this.secret = secret;
        this.environment = environment;
    }

    ProcessBuilder build(String executor, ExecutorSize size, Path scratch) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + home.resolve("jvm.options"),
                "-Xmx" + MemoryLayout.of(size.memory()).heap().bytes(),
                "-XX:ActiveProcessorCount=" + size.cores(),
                "-jar",
                home.resolve("pintail-executor.jar").toString());
        Map<String, String> variables = builder.environment();
        variables.clear();
        variables.putAll(environment);
        variables.keySet().removeIf(INHERITED.asMatchPredicate().negate());
        // With an arena for each thread, glibc keeps freed memory and the process outgrows its limit.
        variables.put("MALLOC_ARENA_MAX", "2");
        variables.put(ExecutorEnvironment.CONTROL_URL, controlUrl.get().toString());
        variables.put(ExecutorEnvironment.SECRET, secret);
        variables.put(ExecutorEnvironment.ID, executor);
        variables.put(ExecutorEnvironment.CORES, Integer.toString(size.cores()));
        variables.put(ExecutorEnvironment.MEMORY, Long.toString(size.memory().bytes()));
        variables.put(ExecutorEnvironment.SCRATCH, scratch.toString());
        return builder;
    }
}
