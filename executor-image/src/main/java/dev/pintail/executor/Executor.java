package dev.pintail.executor;

import dev.pintail.connectors.Scans;
import dev.pintail.executor.code.Artifacts;
import dev.pintail.executor.code.ClassPaths;
import dev.pintail.executor.kernel.Kernels;
import dev.pintail.executor.task.Heap;
import dev.pintail.executor.task.Services;
import dev.pintail.executor.task.Tasks;
import dev.pintail.protocol.task.FromExecutor;
import dev.pintail.protocol.task.MemoryLayout;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.shuffle.Shuffles;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import dev.pintail.storage.cache.ReadCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** Puts an executor together, and takes it apart when its process ends. */
final class Executor {
    private static final int MOST_SPARE_KERNELS = 4;
    private static final Duration STOP_PATIENCE = Duration.ofSeconds(2);
    private static final DataSize LARGEST_CACHE = DataSize.ofMebibytes(16 << 10);
    private static final double CACHE_SHARE_OF_FREE_DISK = 0.25;

    /** As serialised. Objects take several times as much. */
    private static final double SHARED_VALUES_SHARE_OF_HEAP = 0.06;

    private final Settings settings;
    private final Kernels kernels;
    private final ControlStream control;
    private @Nullable Tasks tasks;
    private boolean stopped;

    /** Starts the slow parts of starting up, the kernel and the dial, side by side. */
    Executor(Settings settings) {
        this.settings = settings;
        this.kernels = new Kernels(Math.min(settings.size().cores(), MOST_SPARE_KERNELS));
        this.control = new ControlStream(settings.controlUrl(), settings.secret());
    }

    /** Takes orders until the stream ends. */
    void run() throws IOException {
        Services services;
        Tasks started;
        synchronized (this) {
            if (stopped) {
                return;
            }
            services = startServices();
            started = new Tasks(services, control::send);
            tasks = started;
        }
        kernels.awaitReady();
        control.serve(new FromExecutor.Ready(settings.id(), services.shuffles().address()), started::obey);
    }

    /** Stops every task and removes the scratch folder. */
    synchronized void stop() {
        stopped = true;
        // Tasks that stop now were not cancelled by their user, so they go unreported, and are run again elsewhere.
        control.end();
        try (Storage storage = new Storage()) {
            stopTasks();
            kernels.close();
            storage.deleteFolder(new Location.Local(settings.scratch()));
        }
    }

    private void stopTasks() {
        try {
            if (tasks != null && !tasks.stop(STOP_PATIENCE)) {
                System.err.println("Executor " + settings.id() + " is exiting with a task still running");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Services startServices() throws IOException {
        Path scratch = Files.createDirectories(settings.scratch()).toRealPath();
        // Arrow copies its small native library to a temporary file, which so goes when the scratch folder does.
        System.setProperty("java.io.tmpdir", scratch.toString());

        BufferAllocator allocator = Shuffles.newAllocator();
        MemoryLayout layout = MemoryLayout.of(settings.size().memory());
        Shuffles shuffles = new Shuffles(
                settings.secret(),
                Files.createDirectories(scratch.resolve("shuffle")),
                layout.buffers(),
                settings.size().cores(),
                allocator);

        Storage storage = new Storage();
        DataSize freeDisk = new DataSize(Files.getFileStore(scratch).getUsableSpace());
        DataSize cacheSize = Collections.min(List.of(LARGEST_CACHE, freeDisk.times(CACHE_SHARE_OF_FREE_DISK)));
        ReadCache cache = new ReadCache(storage, scratch.resolve("cache"), cacheSize);
        return new Services(
                kernels,
                shuffles,
                new Scans(storage, cache),
                storage,
                new ClassPaths(
                        new Artifacts(settings.artifacts(), storage, cache),
                        layout.heap().times(SHARED_VALUES_SHARE_OF_HEAP)),
                new Heap(layout, () -> new DataSize(Runtime.getRuntime().totalMemory())),
                allocator,
                Files.createDirectories(scratch.resolve("tasks")));
    }
}
