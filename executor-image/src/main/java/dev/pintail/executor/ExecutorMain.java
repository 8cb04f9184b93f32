package dev.pintail.executor;

import dev.pintail.executor.code.UserFailures;
import dev.pintail.executor.code.UserThreads;
import dev.pintail.protocol.error.Failure;
import dev.pintail.sdk.runtime.Masking;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Runs an executor, configured by {@link ExecutorEnvironment}, until it is dismissed or interrupted, or its stream ends. */
public final class ExecutorMain {
    /** What the JVM itself says and returns when it exits for want of heap, which pools know. */
    private static final byte[] HEAP_NOTICE =
            "Terminating due to java.lang.OutOfMemoryError\n".getBytes(StandardCharsets.UTF_8);

    private static final int HEAP_STATUS = 3;
    private static final PrintStream ERRORS = System.err;

    private ExecutorMain() {}

    public static void main(String[] arguments) {
        Masking.coverStandardStreams();
        Thread.setDefaultUncaughtExceptionHandler(ExecutorMain::threadDied);
        try {
            Executor executor = new Executor(Settings.from(System.getenv()));
            Runtime.getRuntime().addShutdownHook(new Thread(executor::stop, "stop"));
            executor.run();
            System.exit(0);
        } catch (IOException | RuntimeException | Error e) {
            if (UserFailures.isOutOfMemory(e)) {
                haltForHeap();
            }
            System.err.println("The executor failed: " + Failure.of(e).message());
            System.exit(1);
        }
    }

    /** A task survives a full heap, but the executor cannot go on without a thread of its own. */
    private static void threadDied(Thread thread, Throwable cause) {
        try {
            if (!UserThreads.isCurrent() && UserFailures.isOutOfMemory(cause)) {
                haltForHeap();
            }
            System.err.print("Exception in thread \"" + thread.getName() + "\" ");
            cause.printStackTrace(System.err);
        } catch (OutOfMemoryError stillFull) {
            haltForHeap();
        }
    }

    /** Makes no object. */
    private static void haltForHeap() {
        ERRORS.write(HEAP_NOTICE, 0, HEAP_NOTICE.length);
        Runtime.getRuntime().halt(HEAP_STATUS);
    }
}
