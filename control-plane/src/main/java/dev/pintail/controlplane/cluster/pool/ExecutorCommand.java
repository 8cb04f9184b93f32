package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** How to run an executor on this machine. */
public final class ExecutorCommand {

    private final Path home;
    private final Path artifacts;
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
    public ExecutorCommand(
            Path home, Path artifacts, Supplier<URI> controlUrl, String secret, Map<String, String> environment) {
        this.home = home.toAbsolutePath();
        this.artifacts = artifacts;
        this.controlUrl = controlUrl;
        this.secret = secret;
        this.environment = environment;
    }

    ProcessBuilder build(String executor, ExecutorSize size, Path scratch) {
        List<String> arguments = new ArrayList<>();
        arguments.add("@" + home.resolve("jvm.options"));
        arguments.addAll(MemoryLayout.of(size.memory()).heapOptions());
        arguments.add("-XX:ActiveProcessorCount=" + size.cores());
        arguments.addAll(List.of("-jar", home.resolve("pintail-executor.jar").toString()));
        ProcessBuilder builder = ChildJvm.builder(environment, arguments);
        Map<String, String> variables = builder.environment();

        variables.put(ExecutorEnvironment.CONTROL_URL, controlUrl.get().toString());
        variables.put(ExecutorEnvironment.SECRET, secret);
        variables.put(ExecutorEnvironment.ID, executor);
        variables.put(ExecutorEnvironment.CORES, Integer.toString(size.cores()));
        variables.put(ExecutorEnvironment.MEMORY, Long.toString(size.memory().bytes()));
        variables.put(ExecutorEnvironment.SCRATCH, scratch.toString());
        variables.put(ExecutorEnvironment.ARTIFACTS, artifacts.toString());
        return builder;
    }
}
