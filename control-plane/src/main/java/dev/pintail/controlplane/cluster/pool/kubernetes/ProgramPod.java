package dev.pintail.controlplane.cluster.pool.kubernetes;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.cluster.pool.Ending;
import dev.pintail.controlplane.cluster.pool.ProgramLaunch;
import dev.pintail.controlplane.cluster.pool.ProgramWatcher;
import dev.pintail.controlplane.cluster.pool.RunningProgram;
import dev.pintail.protocol.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;

/** A program in a pod of its own. */
final class ProgramPod implements RunningProgram {
    /** For the rest of the log, once the program has exited. */
    private static final Duration OUTPUT_WAIT = Duration.ofSeconds(20);

    private final ProgramLaunch launch;
    private final Pods.Run run;

    ProgramPod(ProgramLaunch launch, Pods.Run run) {
        this.launch = launch;
        this.run = run;
    }

    /** What the thread of a program's pod does. */
    static void live(LivePod pod, PodApi api, Duration startTimeout, ProgramWatcher watcher) {
        if (!startWithin(startTimeout, pod, watcher)) {
            return;
        }
        watcher.starting();
        PodLog log = new PodLog(api, pod.name(), watcher::printed);
        Thread reader = Thread.startVirtualThread(() -> log.follow(pod::isOver));
        if (pod.awaitExit()) {
            Uninterruptibles.joinUninterruptibly(reader, OUTPUT_WAIT);
        }
        reader.interrupt();
    }

    @Override
    public void await() throws InterruptedException {
        try {
            launch.check(run.ending().get());
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        run.pod().stop(Ending.STOPPED);
        run.ending().join();
    }

    private static boolean startWithin(Duration limit, LivePod pod, ProgramWatcher watcher) {
        String late = "did not start within " + limit.toSeconds() + " s";
        AtomicReference<String> words = new AtomicReference<>(late);
        Future<?> deadline = CompletableFuture.runAsync(
                () -> pod.stop(new Ending.Imposed(ErrorCode.SERVICE_UNAVAILABLE, words.get())),
                CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS));
        try {
            return pod.start(reason -> {
                words.set(late + ": " + reason);
                watcher.delayed(reason);
            });
        } finally {
            deadline.cancel(false);
        }
    }
}
