package dev.pintail.sdk.runtime;

import dev.pintail.protocol.secret.SecretMask;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Keeps the secrets that this process has been given out of what it prints. */
public final class Masking {
    /** There is one for the process, because code can keep a value from one job and print it in another. */
    public static final SecretMask MASK = new SecretMask();

    private Masking() {}

    /** Masks standard output and standard error from now on. Call it before anything else takes hold of them. */
    public static void coverStandardStreams() {
        System.setOut(covered(System.out));
        System.setErr(covered(System.err));
    }

    private static PrintStream covered(PrintStream stream) {
        OutputStream masked = MASK.onto(stream);
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> new PrintStream(masked, false, StandardCharsets.UTF_8).close(), "pintail-last-line"));
        return new PrintStream(masked, true, StandardCharsets.UTF_8);
    }
}
