package dev.pintail.storage.dataset;

import com.google.common.base.Stopwatch;
import dev.pintail.storage.Backoff;
import dev.pintail.storage.Location;
import dev.pintail.storage.Parallel;
import dev.pintail.storage.Storage;
import dev.pintail.storage.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes a job's locks when its turn has come. A job creates its locks and then looks for others, so of two that
 * collide at least one sees the other. The one that came later withdraws all of its own while it waits, so no two jobs
 * ever wait for each other.
 */
final class Turns {
    private static final Duration FIRST_LOOK = Duration.ofMillis(20);
    private static final Duration RAREST_LOOK = Duration.ofSeconds(1);

    private final Storage storage;
    private final String job;
    private final int takeover;
    private final Duration lease;
    private final Consumer<@Nullable String> waiting;

    /** Takes what to tell why the job waits, and with null that it goes on. */
    Turns(Storage storage, String job, int takeover, Duration lease, Consumer<@Nullable String> waiting) {
        this.storage = storage;
        this.job = job;
        this.takeover = takeover;
        this.lease = lease;
        this.waiting = waiting;
    }

    /** Returns the locks in the order of the folders. If it throws, it may leave some. */
    List<Lock> take(SequencedMap<Location, Claim> claims) {
        while (true) {
            List<Held> ours = claims.entrySet().stream()
                    .map(claim -> new Held(Lock.fresh(claim.getKey(), job, takeover), claim.getValue()))
                    .toList();
            ours.forEach(held -> Documents.create(storage, held.lock().file(), held.claim()));
            List<Lock> locks = ours.stream().map(Held::lock).toList();
            Optional<Held> earlier = outwaitLaterOnes(ours, locks);
            if (earlier.isEmpty()) {
                return locks;
            }
            locks.forEach(lock -> Release.of(storage, lock));
            awaitEnd(earlier.get().lock());
        }
    }

    /** Waits until no lock collides with ours, unless one came before them, which it returns. */
    private Optional<Held> outwaitLaterOnes(List<Held> ours, List<Lock> locks) {
        while (true) {
            List<Held> rivals =
                    ours.stream().flatMap(held -> rivals(held, locks).stream()).toList();
            Optional<Held> earlier = rivals.stream()
                    .filter(rival -> Held.ORDER.compare(rival, ours.getFirst()) <= 0)
                    .max(Held.ORDER);
            if (rivals.isEmpty() || earlier.isPresent()) {
                return earlier;
            }
            rivals.forEach(rival -> awaitEnd(rival.lock()));
        }
    }

    private List<Held> rivals(Held held, List<Lock> ours) {
        Location folder = held.lock().folder();
        List<StoredFile> files = new ArrayList<>(Tree.list(storage, folder).files());
        Lock.tablesAbove(folder).forEach(table -> files.addAll(Lock.filesAbove(storage, table)));
        List<Lock> others =
                Lock.among(files).stream().filter(lock -> !ours.contains(lock)).toList();
        return Parallel.map(others, this::read).stream()
                .flatMap(Optional::stream)
                .filter(other -> held.claim()
                        .collides(folder, other.claim(), other.lock().folder()))
                .toList();
    }

    private Optional<Held> read(Lock lock) {
        return Documents.read(storage, lock.file(), Claim.class).map(claim -> new Held(lock, claim));
    }

    /** Silence is timed here, so it does not matter whether two machines agree on the time. */
    private void awaitEnd(Lock rival) {
        if (rival.job().equals(job) && rival.takeover() <= takeover) {
            Release.of(storage, rival);
            return;
        }
        // It may be another tenant's, so it is not named.
        waiting.accept("Waiting for another job, which is committing to " + rival.folder());
        Location pulse = rival.staging(storage).pulse(rival.takeover());
        Optional<StoredFile> lastBeat = storage.find(pulse);
        Stopwatch silence = Stopwatch.createStarted();
        Backoff backoff = new Backoff(FIRST_LOOK, RAREST_LOOK);
        while (rival.exists(storage)) {
            Optional<StoredFile> beat = storage.find(pulse);
            if (!beat.equals(lastBeat)) {
                lastBeat = beat;
                silence.reset().start();
            } else if (silence.elapsed().compareTo(lease) >= 0) {
                Release.of(storage, rival);
            } else {
                backoff.pause();
            }
        }
        waiting.accept(null);
    }

    private record Held(Lock lock, Claim claim) {
        static final Comparator<Held> ORDER = Comparator.comparing(
                        (Held held) -> held.claim().since())
                .thenComparing(held -> held.lock().job());
    }
}
