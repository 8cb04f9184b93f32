package dev.pintail.cli;

import dev.pintail.sdk.client.Environment;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that runs the user's jobs. */
final class ExecutorsOption {
    @Option(
            names = "--executors",
            paramLabel = "N",
            converter = Converters.Count.class,
            description = "Use exactly N executors, and shuffle however small the data is.")
    private @Nullable Integer count;

    @Nullable
    Integer count() {
        return count;
    }

    /** The environment in which a program's sessions obey the option. */
    Environment addTo(Environment environment) {
        return count == null ? environment : environment.with("PINTAIL_EXECUTORS", count.toString());
    }
}
