package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
import dev.pintail.protocol.task.ExecutorSize;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** One child process, with a folder that holds its scratch files and its output until it exits. */
final class ExecutorProcess {
    private static final String OUTPUT = "output.log";

    private static final int LAST_BYTES = 16 * 1024;
    private static final int LAST_LINES = 5;

    private final String id;
    private final DataSize heap;
    private final Process process;
    private final Path folder;
    private final CompletableFuture<Failure> exit;
    private volatile boolean killedByUs;

    private ExecutorProcess(String id, ExecutorSize size, Process process, Path folder) {
        this.heap = MemoryLayout.of(size.memory()).heap();
        this.id = id;
        this.process = process;
        this.folder = folder;
        this.exit = process.onExit().thenApplyAsync(_ -> bury(), Thread::startVirtualThread);
    }

    static ExecutorProcess start(String id, ExecutorSize size, ExecutorCommand command, Path folder)
            throws IOException {
        try {
            Path scratch = Files.createDirectories(folder.resolve("data"));
            // The JVM reports its own crashes on standard output, so both streams are kept.
            Process process = command.build(id, size, scratch)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve(OUTPUT).toFile())
                    .start();
            return new ExecutorProcess(id, size, process, folder);
        } catch (IOException e) {
            Scratch.remove(folder);
            throw e;
        }
    }

    /** Completes with the reason when the process has ended and its folder is gone. */
    CompletableFuture<Failure> exit() {
        return exit;
    }

    /** An executor holds nothing that must outlive it, so it is given no time to wind down. */
    void kill() {
        killedByUs = true;
        process.destroyForcibly();
    }

    private Failure bury() {
        Failure reason = reason(process.exitValue());
        Scratch.remove(folder);
        return reason;
    }

    private Failure reason(int status) {
        // A terminal sends Ctrl-C to the whole process group, so an executor may hear of it before the service does.
        if (status == ChildJvm.INTERRUPTED) {
            return new Failure(ErrorCode.CANCELLED, "The job was interrupted");
        }
        String output = lastOutput();
        if (status == ChildJvm.HEAP_EXHAUSTED && output.contains(ChildJvm.HEAP_EXHAUSTED_NOTICE)) {
            return new Failure(
                    ErrorCode.OUT_OF_MEMORY,
                    "Executor " + id + " used up its Java heap of " + heap
                            + ". Hold fewer objects at once in lambdas and broadcasts, or raise PINTAIL_MEMORY");
        }
        String ending =
                killedByUs && status == ChildJvm.KILLED ? "was stopped by the service" : ChildJvm.describeExit(status);
        return new Failure(
                ErrorCode.EXECUTOR_LOST,
                "Executor " + id + " " + ending + (output.isEmpty() ? "" : ". Its last output: " + output));
    }

    private String lastOutput() {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(OUTPUT).toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(LAST_BYTES, file.length())];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return String.join(" | ", LastLines.of(new String(tail, StandardCharsets.UTF_8).lines(), LAST_LINES));
        } catch (IOException e) {
            return "unreadable (" + e.getMessage() + ")";
        }
    }
}
