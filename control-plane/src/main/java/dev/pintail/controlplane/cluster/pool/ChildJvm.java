package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.task.ExecutorEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What the JVMs of executors and of programs have in common. */
final class ChildJvm {

    /** What is needed to find files and reach S3. The rest may hold the user's token or a database's password. */
    private static final Pattern INHERITED = Pattern.compile(
            "AWS_.*|(?i:https?_proxy|no_proxy)|PATH|HOME|USER|XDG_.*|TMPDIR|TZ|LANG|LC_.*|LD_LIBRARY_PATH|"
                    + ExecutorEnvironment.TRACE_REQUESTS);

    private ChildJvm() {}

    /** Runs the service's own Java, with a part of the service's environment. */
    static ProcessBuilder builder(Map<String, String> environment, List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.command().addAll(arguments);
        Map<String, String> variables = builder.environment();
        variables.clear();
        variables.putAll(environment);
        variables.keySet().removeIf(INHERITED.asMatchPredicate().negate());
        // With an arena for each thread, glibc keeps freed memory and the process outgrows its limit.
        variables.put("MALLOC_ARENA_MAX", "2");
        return builder;
    }
}
