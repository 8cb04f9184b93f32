package dev.pintail.e2e.support;

import dev.pintail.e2e.product.Invocation;
import dev.pintail.e2e.product.Pintail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;

/** The start-up caches that the tests share. They start hundreds of JVMs, which then take half the CPU time. */
final class QuickStart {
    private static final Path CACHES = Project.TARGET.resolve("quick-start");
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private QuickStart() {}

    /** Makes the caches, with S3's classes too, unless this build has them. It may be called from several JVMs at once. */
    static Path caches(Path scratch) throws IOException {
        Pintail maker = new Pintail(
                        List.of(Project.DISTRIBUTION.resolve("bin/make-caches").toString()),
                        scratch,
                        Pintail.of(Project.DISTRIBUTION, scratch).environment())
                .with(S3Area.environment())
                .with("PINTAIL_START_CACHE", CACHES.toString());
        try (FileChannel lock = FileChannel.open(
                        Project.TARGET.resolve("quick-start.lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE);
                var _ = lock.lock();
                Invocation making = maker.start(S3Area.create().path("training"))) {
            making.await(PATIENCE).output();
        }
        return CACHES;
    }
}
