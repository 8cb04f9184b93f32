package dev.pintail.controlplane.driver;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.job.Progress;
import dev.pintail.controlplane.store.WinStore;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.stage.Stage;
import dev.pintail.scheduler.Legacy;
import dev.pintail.scheduler.Win;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A journal in the database, written apart from the job, which so never waits for it. */
final class StoredJournal implements Journal {
    private static final Logger LOG = Logger.getLogger(StoredJournal.class);

    /** The most finished work that is done again after a crash. A quicker job writes nothing. */
    private static final Duration INTERVAL = Duration.ofMillis(250);

    private record Unsaved(int stage, Win win) {}

    private final WinStore store;
    private final Inheritance inheritance;
    private final Progress progress;
    private final String job;
    private final StageNames names = new StageNames();
    private final BlockingQueue<Unsaved> queue = new LinkedBlockingQueue<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private @Nullable Map<String, List<Legacy>> inherited;

    StoredJournal(WinStore store, Inheritance inheritance, Progress progress) {
        this.store = store;
        this.inheritance = inheritance;
        this.progress = progress;
        this.job = progress.status().id();
        Thread.ofVirtual().name("journal-" + job).start(this::saveUntilClosed);
    }

    @Override
    public List<Legacy> legacy(Stage stage) throws InterruptedException {
        names.add(stage);
        if (progress.resumptions() == 0) {
            return List.of();
        }
        if (inherited == null) {
            inherited = inheritance.collect(job, store.of(job));
        }
        return Objects.requireNonNullElse(inherited.remove(names.of(stage.id())), List.of());
    }

    @Override
    public void won(int stage, Win win) {
        // A probe of the planner's is not among the stages, and is cheap to run again.
        if (names.has(stage)) {
            queue.add(new Unsaved(stage, win));
        }
    }

    private synchronized void save() {

        List<Unsaved> wins = new ArrayList<>();
        queue.drainTo(wins);
        try {
            if (!wins.isEmpty()) {
                store.add(job, wins.stream().map(this::entry).toList());
            }
        } catch (PintailException e) {
            LOG.debugf("Cannot yet save the finished tasks of job %s: %s", job, e.getMessage());
            queue.addAll(wins);
        }
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        queue.clear();
    }

    private void saveUntilClosed() {
        while (!Uninterruptibles.awaitUninterruptibly(closed, INTERVAL)) {
            save();
        }
    }

    private WinStore.Entry entry(Unsaved unsaved) {
        int stage = unsaved.stage();
        return new WinStore.Entry(names.of(stage), names.ofInputs(stage), names.tasks(stage), unsaved.win());
    }
}
