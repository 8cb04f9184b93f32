package dev.pintail.benchmarks.engine;

import dev.pintail.benchmarks.programs.Schedule;
import dev.pintail.benchmarks.programs.Trial;
import dev.pintail.e2e.product.Server;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Has an engine follow a {@link Schedule}, in a JVM of its own. */
public final class ProgramRuns {
    /** The contenders that the programs are written for. */
    public static final List<Contender> CONTENDERS = List.of(Contender.SPARK, Contender.PINTAIL_2);

    private ProgramRuns() {}

    /** Tells the listener of each trial as it ends. */
    public static void run(Contender contender, Setup setup, Schedule schedule, Consumer<Trial> listener)
            throws IOException {
        if (contender == Contender.SPARK) {
            run(new ProcessBuilder(PeerCommands.sparkPrograms(setup)), setup, schedule, listener);
            return;
        }
        try (Server server = Server.start(setup.pintail())) {
            ProcessBuilder program = new ProcessBuilder(PeerCommands.pintailPrograms(setup));
            program.environment().clear();
            program.environment()
                    .putAll(server.command(setup.scratch())
                            .with("PINTAIL_EXECUTORS", "2")
                            .environment());
            run(program, setup, schedule, listener);
        }
    }

    private static void run(ProcessBuilder program, Setup setup, Schedule schedule, Consumer<Trial> listener)
            throws IOException {
        Path log = Files.createTempFile(setup.scratch(), "programs", ".log");
        Process process = program.command(Stream.concat(program.command().stream(), schedule.arguments().stream())
                        .toList())
                .directory(setup.scratch().toFile())
                .redirectError(log.toFile())
                .start();
        try (BufferedReader trials = process.inputReader(StandardCharsets.UTF_8)) {
            trials.lines().map(Trial::parse).forEach(listener);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("The program failed:\n" + Files.readString(log));
            }
        } finally {
            process.destroy();
        }
    }
}
