package dev.pintail.executor;

import com.google.common.collect.Streams;
import java.io.File;
import java.nio.file.Path;

/** Waits for a task to have come a certain way. The test's time-out bounds the wait. */
public final class Waiting {
    private Waiting() {}

    public static void untilAFileIsIn(Path folder) throws InterruptedException {
        while (Streams.stream(com.google.common.io.Files.fileTraverser().breadthFirst(folder.toFile()))
                .noneMatch(File::isFile)) {
            Thread.sleep(5);
        }
    }
}
