package dev.pintail.cli;

import dev.pintail.cli.program.Child;
import dev.pintail.cli.terminal.Messages;
import dev.pintail.sdk.client.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "shell", description = "Start JShell with a session ready.")
final class ShellCommand implements Callable<Integer> {
    /** JShell's usual way of running snippets, with more than its 5 seconds to start on a busy machine. */
    private static final String EXECUTION = "jdi:hostname(127.0.0.1),timeout(60000)";

    private final Invocation invocation;

    @Option(
            names = "--executors",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Use exactly N executors, and shuffle however small the data is.")
    private @Nullable Integer executors;

    @Mixin
    private final ServiceOption serviceOption = new ServiceOption();

    ShellCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Environment environment = serviceOption.start(invocation).forPrograms();
        if (executors != null) {
            environment = environment.with("PINTAIL_EXECUTORS", executors.toString());
        }
        List<String> arguments = new ArrayList<>(List.of(
                // Otherwise the first start logs that it has made a folder for its preferences.
                "-J-Djava.util.logging.config.file=/dev/null",
                "--execution=" + EXECUTION,
                "--class-path=" + Launcher.sdk(),
                "--startup=" + Launcher.sdk().resolveSibling("startup.jsh")));
        if (Launcher.standardInput() == Messages.Device.TERMINAL) {
            // Ctrl-C is for JShell, where it stops a snippet.
            Signals.register("INT", () -> {});
        } else {
            // Reads a script, without prompts or echoes.
            arguments.add("-");
        }
        return invocation.own(Child.start("jshell", arguments, environment)).exitCode();
    }
}
