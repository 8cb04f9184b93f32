package dev.pintail.executor;

import dev.pintail.protocol.json.Json;
import dev.pintail.protocol.task.ExecutorEnvironment;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.LineWriter;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.task.ToExecutor;
import dev.pintail.protocol.type.DataSize;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.ServerWebSocket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.condition.OS;

/** A real executor, started from the runnable folder as a pool would, with a control plane of its own to dial. */
final class ExecutorProcess extends Reports implements AutoCloseable {
    private static final Path HOME = Path.of("target", "executor").toAbsolutePath();
    private static final String SECRET = "test-secret";
    private static final String TICKET = "test-ticket";
    private static final int LARGEST_MESSAGE = 64 << 20;

    private final LineWriter lines = new LineWriter();
    private final Vertx vertx = Vertx.vertx();
    private final CompletableFuture<ServerWebSocket> socket = new CompletableFuture<>();
    private final Path folder;
    private final Process process;
    private final String address;

    ExecutorProcess(Path folder, ExecutorSize size) throws IOException {
        this(folder, size, Map.of());
    }

    ExecutorProcess(Path folder, ExecutorSize size, Map<String, String> variables) throws IOException {
        this.folder = Files.createDirectories(folder);
        int port = vertx.createHttpServer(new HttpServerOptions().setMaxWebSocketMessageSize(LARGEST_MESSAGE))
                .webSocketHandler(this::accept)
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join()
                .actualPort();
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + HOME.resolve("jvm.options"),
                "-XX:ActiveProcessorCount=" + size.cores(),
                "-Djava.io.tmpdir=" + Files.createDirectories(temporaryFolder())));
        words.addAll(MemoryLayout.of(size.memory()).heapOptions());
        words.addAll(List.of("-jar", HOME.resolve("pintail-executor.jar").toString()));
        if (OS.LINUX.isCurrentOs()) {
            // A build that runs in the background ignores SIGINT, and its children would inherit that.
            words.addAll(0, List.of("env", "--default-signal=INT"));
        }
        ProcessBuilder command = new ProcessBuilder(words)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
        command.environment()
                .putAll(Map.of(
                        "MALLOC_ARENA_MAX",
                        "2",
                        ExecutorEnvironment.CONTROL_URL,
                        "ws://127.0.0.1:" + port + "/",
                        ExecutorEnvironment.SECRET,
                        SECRET,
                        ExecutorEnvironment.ID,
                        "e1",
                        ExecutorEnvironment.CORES,
                        Integer.toString(size.cores()),
                        ExecutorEnvironment.MEMORY,
                        Long.toString(size.memory().bytes()),
                        ExecutorEnvironment.SCRATCH,
                        scratch().toString(),
                        ExecutorEnvironment.ARTIFACTS,
                        artifacts().toString(),
                        ExecutorEnvironment.SPOOL,
                        folder.resolve("spool").toString()));
        command.environment().putAll(variables);
        command.environment().put(ExecutorEnvironment.TICKET, TICKET);
        this.process = command.start();
        CompletableFuture.anyOf(socket, process.onExit()).join();
        if (!process.isAlive()) {
            vertx.close();
            throw new AssertionError(output());
        }
        this.address = ((FromExecutor.Ready) next()).address();
    }

    @Override
    public synchronized void send(ToExecutor order) {
        lines.write(order).forEach(line -> socket.join().writeTextMessage(Json.write(line)));
    }

    @Override
    public String address() {
        return address;
    }

    void endStream() {
        socket.join().close();
    }

    Process process() {
        return process;
    }

    Path scratch() {
        return folder.resolve("scratch");
    }

    Path artifacts() {
        return folder.resolve("artifacts");
    }

    Path temporaryFolder() {
        return folder.resolve("tmp");
    }

    /** All that it has written to standard output and standard error. */
    String output() throws IOException {
        return Files.readString(folder.resolve("output"));
    }

    /** The most memory that has been resident at once, as Linux counts it. */
    DataSize peakMemory() throws IOException {
        String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
        return DataSize.parse(status.replaceFirst("(?s).*VmHWM:\\s*(\\d+ kB).*", "$1"));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        vertx.close();
    }

    private void accept(ServerWebSocket dialled) {
        if (("Bearer " + TICKET + "." + SECRET).equals(dialled.headers().get("Authorization"))) {
            dialled.textMessageHandler(text ->
                    text.lines().forEach(line -> receive(Json.read(line, FromExecutor.class))));
            socket.complete(dialled);
        } else {
            dialled.close();
        }
    }
}
