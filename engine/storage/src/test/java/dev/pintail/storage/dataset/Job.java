package dev.pintail.storage.dataset;

import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.storage.Location;
import dev.pintail.storage.Stepped;
import dev.pintail.storage.Storage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job and its row in a database, with the calls that a service makes for it. Writes to the row are fenced. */
final class Job {
    /** Never shows life, and takes any job in its way for dead at once. */
    static final Timing IMPATIENT = new Timing(Duration.ofDays(1), Duration.ZERO, Duration.ofDays(1));

    private final String id;
    private final Timing timing;
    private final List<Write> writes;
    private final Map<Location, Location> finishedTasks = new ConcurrentHashMap<>();
    private volatile int takeover;
    private volatile @Nullable Decision decision;
    private volatile boolean ended;
    private volatile @Nullable String waiting;

    Job(String id, Timing timing, Write... writes) {
        this.id = id;
        this.timing = timing;
        this.writes = List.of(writes);
    }

    void run(Storage storage) {
        run(storage, Runnable::run, takeover);
    }

    /** Runs it as its first service. */
    void run(Stepped service) {
        run(service.storage(), service::step, 0);
    }

    /** Has its first service stage all its files, and then see it fail. */
    void fail(Stepped service) {
        try (Commit commit = new Commit(service.storage(), id, 0, timing)) {
            stage(commit, service.storage(), service::step, 0);
            service.step(() -> record(0, () -> ended = true));
            commit.discard(folders());
        }
    }

    /** Does what a new leader does. */
    void resume(Storage storage) {
        if (!settle(storage)) {
            decision = null;
            run(storage);
        }
    }

    /** Does what a service does for a dead one's job, and says whether that succeeded. */
    boolean bury(Storage storage) {
        boolean succeeded = settle(storage) && decision != null;
        new Commit(storage, id, takeover, timing).discard(folders());
        return succeeded;
    }

    boolean isDecided() {
        return decision != null;
    }

    Optional<String> waiting() {
        return Optional.ofNullable(waiting);
    }

    /** Says whether the job is over. */
    private boolean settle(Storage storage) {
        Commit commit = new Commit(storage, id, takeover++, timing);
        Decision recorded = decision;
        if (ended || (recorded != null && commit.publish(recorded, _ -> {}))) {
            commit.discard(folders());
            return true;
        }
        commit.release(folders());
        return false;
    }

    private void run(Storage storage, Consumer<Runnable> database, int term) {
        try (Commit commit = new Commit(storage, id, term, timing)) {
            List<Commit.Staged> staged = stage(commit, storage, database, term);
            try {
                boolean published = false;
                while (!published) {
                    Decision prepared = commit.prepare(staged, reason -> waiting = reason);
                    database.accept(() -> record(term, () -> decision = prepared));
                    published = commit.publish(prepared, reason -> waiting = reason);
                }
            } catch (PintailException e) {
                commit.release(folders());
                throw e;
            }
            commit.discard(folders());
        }
    }

    private List<Commit.Staged> stage(Commit commit, Storage storage, Consumer<Runnable> database, int term) {
        List<Commit.Staged> staged = new ArrayList<>();
        for (Write write : writes) {
            commit.begin(write.folder(), write.rules()).ifPresent(staging -> {
                List<Location> files = new ArrayList<>();
                for (String row : write.rows(id)) {
                    if (!finishedTasks.containsKey(staging.child(row))) {
                        Location file = staging.child(row + "-a" + 1000 * term + ".csv");
                        storage.write(file, new byte[1]);
                        database.accept(() -> record(term, () -> finishedTasks.put(staging.child(row), file)));
                    }
                    files.add(finishedTasks.get(staging.child(row)));
                }
                staged.add(new Commit.Staged(write.folder(), write.rules(), files));
            });
        }
        return staged;
    }

    private void record(int term, Runnable change) {
        if (term != takeover) {
            throw new PintailException(ErrorCode.SERVICE_UNAVAILABLE, "Taken over");
        }
        change.run();
    }

    private List<Location> folders() {
        return writes.stream().map(Write::folder).toList();
    }
}
