package dev.pintail.controlplane.cluster.pool;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A program as a child process, with a folder for its temporary files that goes when it does. */
final class ProgramProcess implements RunningProgram {
    /** A longer line is passed on in pieces, so that one without an end takes no more memory. */
    private static final int LONGEST_LINE = 8192;

    /** A process that the program left running can hold its output open for ever. */
    private static final Duration OUTPUT_WAIT = Duration.ofSeconds(2);

    private final Process process;
    private final DataSize heap;
    private final Consumer<String> output;
    private final CompletableFuture<Integer> exit;
    private volatile boolean heapExhausted;

    private ProgramProcess(ProgramLaunch launch, Process process, Path folder, Consumer<String> output) {
        this.process = process;
        this.heap = launch.heap();
        this.output = output;
        // Reading a pipe would hold on to a virtual thread's carrier.
        Thread reader =
                Thread.ofPlatform().name("output-" + launch.job()).daemon().start(this::relayOutput);
        this.exit = process.toHandle().onExit().thenApplyAsync(_ -> bury(reader, folder), Thread::startVirtualThread);
    }

    static ProgramProcess start(ProgramLaunch launch, ProgramCommand command, Path folder, Consumer<String> output) {
        ProcessBuilder builder = command.build(launch, folder).redirectErrorStream(true);
        try {
            Files.createDirectories(folder);
            return new ProgramProcess(launch, builder.start(), folder, output);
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
        int status = exit.join();
        if (status == ChildJvm.HEAP_EXHAUSTED && heapExhausted) {
            throw new PintailException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The program used up its Java heap of " + heap
                            + ". Collect fewer rows, or raise PINTAIL_PROGRAM_MEMORY");
        }
        if (status != 0) {
            throw new PintailException(ErrorCode.USER_CODE_FAILED, "The program " + ChildJvm.describeExit(status));
        }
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
        StringBuilder line = new StringBuilder();
        try (Reader text = process.inputReader(StandardCharsets.UTF_8)) {
            for (int next = text.read(); next >= 0; next = text.read()) {
                line.append((char) next);
                if (next == '\n' || (line.length() >= LONGEST_LINE && !Character.isHighSurrogate((char) next))) {
                    pass(line);
                }
            }
        } catch (IOException e) {
            line.append("\nThe rest of the output cannot be read: ").append(e.getMessage());
        }
        if (!line.isEmpty()) {
            pass(line);
        }
    }

    private void pass(StringBuilder line) {
        if (line.indexOf(ChildJvm.HEAP_EXHAUSTED_NOTICE) >= 0) {
            heapExhausted = true;
        }
        line.toString().lines().forEach(output);
        line.setLength(0);
    }
}
