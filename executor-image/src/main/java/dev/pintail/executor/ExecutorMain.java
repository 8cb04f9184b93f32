package dev.pintail.executor;

import dev.pintail.protocol.error.Failure;
import java.io.IOException;

/** Runs an executor, configured by {@link ExecutorEnvironment}, until its stream ends or it is told to terminate. */
public final class ExecutorMain {
    private ExecutorMain() {}

    public static void main(String[] arguments) {
        try {
            Executor executor = new Executor(Settings.from(System.getenv()));
            Runtime.getRuntime().addShutdownHook(new Thread(executor::stop, "stop"));
            executor.run();
            System.exit(0);
        } catch (IOException | RuntimeException | Error e) {
            System.err.println("The executor failed: " + Failure.of(e).message());
            System.exit(1);
        }
    }
}
