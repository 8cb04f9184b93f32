package dev.pintail.controlplane.cluster.pool;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.Failure;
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
    private static final int INTERRUPTED = 128 + 2;

    private final ExecutorLaunch launch;
    private final Process process;
    private final Path folder;
    private final CompletableFuture<Failure> exit;
    private volatile boolean killedByUs;

    private ExecutorProcess(ExecutorLaunch launch, Process process, Path folder) {
        this.launch = launch;
        this.process = process;
        this.folder = folder;
        this.exit = process.onExit().thenApplyAsync(_ -> bury(), Thread::startVirtualThread);
    }

    static ExecutorProcess start(ExecutorLaunch launch, ExecutorCommand command, Path folder) throws IOException {
        try {
            Path scratch = Files.createDirectories(folder.resolve("data"));
            // The JVM reports its own crashes on standard output, so both streams are kept.
            Process process = command.build(launch, scratch)
                    .redirectErrorStream(true)
                    .redirectOutput(folder.resolve(OUTPUT).toFile())
                    .start();
            try {
                Scratch.keepFor(process, folder);
            } catch (IOException e) {
                process.destroyForcibly();
                throw e;
            }
            return new ExecutorProcess(launch, process, folder);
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
        if (status == INTERRUPTED) {
            return new Failure(ErrorCode.CANCELLED, "The job was interrupted");
        }
        Ending.Exited exited = new Ending.Exited(status, lastOutput());
        return launch.explain(killedByUs && exited.wasKilled() ? Ending.STOPPED : exited);
    }

    private String lastOutput() {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(OUTPUT).toFile(), "r")) {
            byte[] tail = new byte[(int) Math.min(LAST_BYTES, file.length())];
            file.seek(file.length() - tail.length);
            file.readFully(tail);
            return new String(tail, StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "unreadable (" + e.getMessage() + ")";
        }
    }
}
