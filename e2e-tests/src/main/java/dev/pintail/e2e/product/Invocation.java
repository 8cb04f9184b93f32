package dev.pintail.e2e.product;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/** A command that has been started. Closing it ends whatever is left of its processes. */
public final class Invocation implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
    private static final String EXECUTOR_JAR = "pintail-executor.jar";

    private final Path out = Files.createTempFile("pintail", ".out");
    private final Path err = Files.createTempFile("pintail", ".err");
    private final Set<ProcessHandle> started = ConcurrentHashMap.newKeySet();
    private final Process process;

    Invocation(ProcessBuilder builder) throws IOException {
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
    }

    /** Waits for the command to end, and fails if it seems to hang. */
    public Exit await() {
        return await(PATIENCE);
    }

    public Exit await(Duration limit) {
        if (!endsWithin(limit)) {
            throw new IllegalStateException("The command had not ended after " + limit + ": " + read(err));
        }
        return new Exit(process.exitValue(), read(out), read(err));
    }

    /** Waits for something that the command is to bring about, and fails if the command ends first. */
    public void awaitUntil(String what, Callable<Boolean> condition) {
        Awaitility.await(what)
                .atMost(PATIENCE)
                .pollInterval(POLL_INTERVAL)
                .failFast(() -> {
                    if (!process.isAlive()) {
                        throw new IllegalStateException("The command ended before " + what + ": " + await());
                    }
                })
                .until(condition);
    }

    /** All that the command has written so far. */
    public String written() {
        return read(out) + read(err);
    }

    public ProcessHandle process() {
        return process.toHandle();
    }

    /** The processes now running below the command. */
    public List<ProcessHandle> descendants() {
        List<ProcessHandle> descendants = process.descendants().toList();
        started.addAll(descendants);
        return descendants;
    }

    /** The executors among the {@link #descendants}. */
    public List<ProcessHandle> executors() {
        return descendants().stream()
                .filter(child -> child.info().commandLine().orElse("").endsWith(EXECUTOR_JAR))
                .toList();
    }

    @Override
    public void close() {
        descendants();
        process.destroy();
        if (!endsWithin(STOP_LIMIT)) {
            process.destroyForcibly();
        }
        started.forEach(ProcessHandle::destroyForcibly);
        try {
            Files.deleteIfExists(out);
            Files.deleteIfExists(err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean endsWithin(Duration limit) {
        try {
            return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
