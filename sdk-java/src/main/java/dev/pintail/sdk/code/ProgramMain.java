package dev.pintail.sdk.code;

import dev.pintail.protocol.error.PintailException;
import dev.pintail.sdk.runtime.Masking;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * {@code ProgramMain MAIN ARGUMENTS...} runs a detached program. It exits when its standard input closes, so it cannot
 * outlive the executor that started it. The program itself reads an empty input.
 */
public final class ProgramMain {
    private ProgramMain() {}

    public static void main(String[] command) throws Throwable {
        Masking.coverStandardStreams();
        InputStream lifeline = System.in;
        System.setIn(InputStream.nullInputStream());
        Thread watcher = new Thread(() -> exitAtEndOf(lifeline), "pintail-lifeline");
        watcher.setDaemon(true);
        watcher.start();
        try {
            MainMethod.call(command);
        } catch (PintailException e) {
            System.err.println("Error: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void exitAtEndOf(InputStream lifeline) {
        try {
            lifeline.transferTo(OutputStream.nullOutputStream());
        } catch (IOException ignored) {
            // A broken input has ended too.
        }
        // Nobody is left to kill a program whose shutdown hook hangs.
        Runtime.getRuntime().halt(1);
    }
}
