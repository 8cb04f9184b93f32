package dev.pintail.benchmarks.engine;

import dev.pintail.e2e.answers.Query;
import dev.pintail.protocol.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * An engine in a JVM of its own, which reads a query and writes a measurement as a line of JSON each. It does its own
 * timing, and exits when its input ends.
 */
public final class Peer implements Engine {
    private final Path log;
    private final Process process;

    Peer(List<String> command, Path scratch) throws IOException {
        log = Files.createTempFile(scratch, "peer", ".log");
        process = new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectError(log.toFile())
                .start();
    }

    /** The other end: serves an engine on this process's standard input and output. */
    public static void serve(Engine engine) {
        PrintStream replies = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        System.setOut(System.err);
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> replies.println(Json.write(engine.measure(Json.read(line, Query.class)))));
    }

    @Override
    public Measurement measure(Query query) {
        try {
            process.outputWriter(StandardCharsets.UTF_8)
                    .append(Json.write(query))
                    .append('\n')
                    .flush();
            String reply = process.inputReader(StandardCharsets.UTF_8).readLine();
            if (reply == null) {
                throw new IllegalStateException("The peer exited:\n" + Files.readString(log));
            }
            return Json.read(reply, Measurement.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<ProcessHandle> processes() {
        return List.of(process.toHandle());
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
