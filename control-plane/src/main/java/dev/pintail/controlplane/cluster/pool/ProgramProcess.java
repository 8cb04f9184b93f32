package dev.pintail.controlplane.cluster.pool;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A program as a child process, with a folder for its temporary files that goes when it does. */
final class ProgramProcess implements RunningProgram {

    /** A process that the program left running can hold its output open for ever. */
    private static final Duration OUTPUT_WAIT = Duration.ofSeconds(2);

    private final Process process;
    private final ProgramLaunch launch;
    private final ProgramWatcher watcher;
    private final CompletableFuture<Integer> exit;
    private volatile String notice = "";

    private ProgramProcess(ProgramLaunch launch, Process process, Path folder, ProgramWatcher watcher) {
        this.process = process;
        this.launch = launch;
        this.watcher = watcher;
        // Reading a pipe would hold on to a virtual thread's carrier.
        Thread reader =
                Thread.ofPlatform().name("output-" + launch.job()).daemon().start(this::relayOutput);
        this.exit = process.toHandle().onExit().thenApplyAsync(_ -> bury(reader, folder), Thread::startVirtualThread);
    }

    static ProgramProcess start(ProgramLaunch launch, ProgramCommand command, Path folder, ProgramWatcher watcher) {
        try {
            ProcessBuilder builder = command.build(launch, folder).redirectErrorStream(true);
            watcher.starting();
            return new ProgramProcess(launch, builder.start(), folder, watcher);
        } catch (PintailException e) {
            Scratch.remove(folder);
            throw e;
        } catch (IOException e) {
            Scratch.remove(folder);
            throw new PintailException(
                    ErrorCode.USER_CODE_FAILED, "The program could not be started: " + e.getMessage(), e);
        }
    }

    /** Completes with the status when the process has ended, its output has been passed on and its folder is gone. */
    CompletableFuture<Integer> exit() {
        return exit;
    }

    @Override
    public void await() throws InterruptedException {
        process.waitFor();
        launch.check(new Ending.Exited(exit.join(), notice));
    }

    @Override
    public void close() {
        if (process.isAlive()) {
            // Through the handles, since the process's own method would also close the output before it was read.
            Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList()
                    .forEach(ProcessHandle::destroyForcibly);
        }
        exit.join();
    }

    private int bury(Thread reader, Path folder) {
        Uninterruptibles.joinUninterruptibly(reader, OUTPUT_WAIT);
        Scratch.remove(folder);
        return process.onExit().join().exitValue();
    }

    private void relayOutput() {
        try (Reader text = process.inputReader(StandardCharsets.UTF_8)) {
            boolean more = true;
            while (more) {
                more = OutputLines.passNext(text, this::pass);
            }
        } catch (IOException e) {
            pass("The rest of the output cannot be read: " + e.getMessage());
        }
    }

    private void pass(String line) {
        if (line.contains(Ending.Exited.HEAP_NOTICE)) {
            notice = line;
        }
        watcher.printed(line);
    }
}
