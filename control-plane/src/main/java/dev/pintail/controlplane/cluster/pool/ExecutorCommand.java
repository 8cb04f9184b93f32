package dev.pintail.controlplane.cluster.pool;

import dev.pintail.controlplane.setting.Variables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How to run an executor on this machine. */
public final class ExecutorCommand {
    /** By which the launcher names the start-up cache. */
    private static final String JVM_OPTION = "PINTAIL_EXECUTOR_JVM_OPTION";

    private final Path home;
    private final Access access;
    private final Map<String, String> environment;

    /**
     * Describes the command.
     *
     * @param home the folder that holds {@code pintail-executor.jar} and {@code jvm.options}
     * @param environment the service's own, of which executors get a part
     */
    public ExecutorCommand(Path home, Access access, Map<String, String> environment) {
        this.home = home.toAbsolutePath();
        this.access = access;
        this.environment = environment;
    }

    /** Withdraws the ticket that {@link #build} issued. */
    void revoke(String executor) {
        access.credentials().revoke(executor);
    }

    ProcessBuilder build(ExecutorLaunch launch, Path scratch) {
        List<String> arguments = new ArrayList<>();
        arguments.add("@" + home.resolve("jvm.options"));
        arguments.addAll(launch.jvmOptions());
        new Variables(environment).text(JVM_OPTION).ifPresent(arguments::add);
        arguments.addAll(List.of("-jar", home.resolve("pintail-executor.jar").toString()));
        ProcessBuilder builder = ChildJvm.builder(environment, arguments);
        builder.environment().putAll(launch.prepare(access, scratch));
        builder.environment().putAll(access.credentials().secrets(launch.tenant()));
        return builder;
    }
}
