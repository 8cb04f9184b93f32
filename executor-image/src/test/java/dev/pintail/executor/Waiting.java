package dev.pintail.executor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Waits for a task to have come a certain way. The test's time-out bounds the wait. */
public final class Waiting {
    private Waiting() {}

    public static void untilSomethingIsIn(Path folder) throws IOException, InterruptedException {
        while (true) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.findAny().isPresent()) {
                    return;
                }
            }
            Thread.sleep(5);
        }
    }
}
