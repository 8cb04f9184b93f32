package dev.pintail.controlplane.store;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.pintail.controlplane.home.Owners;
import dev.pintail.controlplane.home.Token;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.json.Json;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The owners that share a PostgreSQL database, each of which holds an advisory lock. Unlike a file lock, that can be
 * lost by a service that lives on. So such a service takes it again at once, and the others allow it time for that. If
 * it comes too late it has been marked dead, for good, and its jobs can start no commit.
 */
public final class DatabaseOwners implements Owners {
    /** How long a lock must stay free before its owner counts as dead. */
    public static final Duration GRACE = Duration.ofSeconds(5);

    private static final Logger LOG = Logger.getLogger(DatabaseOwners.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final String self = UUID.randomUUID().toString();
    private final Token token = Token.generate();
    private final Database database;
    private final Duration grace;
    private final Runnable takenForDead;
    private volatile @Nullable AdvisoryLock lock;
    private volatile boolean left;

    private DatabaseOwners(Database database, Duration grace, Runnable takenForDead) {
        this.database = database;
        this.grace = grace;
        this.takenForDead = takenForDead;
    }

    /** Adds this service to the owners. Takes what to do if it finds that another has taken over its jobs. */
    public static Owners join(Database database, Duration grace, Runnable takenForDead) {
        DatabaseOwners owners = new DatabaseOwners(database, grace, takenForDead);
        // Locked before it has the row that others look for, or they would find it dead.
        AdvisoryLock first = AdvisoryLock.acquire(database, owners.self);
        owners.lock = first;
        database.update("INSERT INTO owners (id) VALUES (?)", owners.self);
        Thread.ofPlatform().name("owner-lock").daemon().start(() -> owners.keep(first));
        return owners;
    }

    @Override
    public String self() {
        return self;
    }

    @Override
    public Token token() {
        return token;
    }

    @Override
    public boolean holdsLock() {
        return lock != null && !left;
    }

    @Override
    public boolean handOnSessions() {
        return true;
    }

    @Override
    public void announce(URI url) {
        database.update("UPDATE owners SET address = ? WHERE id = ?", Json.write(new Address(url, token)), self);
    }

    @Override
    public Optional<Address> address(String owner) {
        // Another service may have the address of one that has let go of its lock.
        return database
                .query(
                        row -> Json.read(row.getString(1), Address.class),
                        "SELECT address FROM owners WHERE id = ? AND address IS NOT NULL AND NOT dead AND NOT "
                                + AdvisoryLock.isFree("id"),
                        owner)
                .stream()
                .findFirst();
    }

    @Override
    public synchronized void buryDead(Predicate<String> settle) {
        markDead();
        // A service that was taken for dead may have accepted a job after its row had gone.
        for (String owner : others("SELECT id FROM owners WHERE dead UNION SELECT owner FROM jobs WHERE "
                + JobStore.UNSETTLED + " AND owner NOT IN (SELECT id FROM owners)")) {
            AdvisoryLock.tryAcquire(database, owner).ifPresent(taken -> {
                try (taken) {
                    if (settle.test(owner)) {
                        database.update("DELETE FROM owners WHERE id = ?", owner);
                    }
                }
            });
        }
    }

    @Override
    public void leave() {
        left = true;
        try (AdvisoryLock _ = lock) {
            // Spares the next service the wait to be sure.
            database.update("UPDATE owners SET dead = TRUE WHERE id = ?", self);
        }
    }

    private void markDead() {
        List<String> silent = others("SELECT id FROM owners WHERE NOT dead AND " + AdvisoryLock.isFree("id"));
        if (!silent.isEmpty()) {
            Uninterruptibles.sleepUninterruptibly(grace);
            silent.forEach(owner -> database.update(
                    "UPDATE owners SET dead = TRUE WHERE id = ? AND " + AdvisoryLock.isFree("id"), owner));
        }
    }

    private List<String> others(String query) {
        return database.query(row -> row.getString(1), query).stream()
                .filter(owner -> !owner.equals(self))
                .toList();
    }

    private void keep(AdvisoryLock first) {
        for (Optional<AdvisoryLock> held = Optional.of(first); held.isPresent(); held = regain()) {
            try (AdvisoryLock current = held.get()) {
                lock = current;
                // Read after the lock is set, so that either this or a leaving thread closes it.
                if (!left) {
                    current.awaitLoss();
                }
                lock = null;
            }
        }
    }

    /** Tries until it has the lock again, or has no more use for it. */
    private Optional<AdvisoryLock> regain() {
        if (!left) {
            LOG.warn("Lost the connection to the job database that shows this service to be alive");
        }
        while (!left) {
            try {
                return retake();
            } catch (PintailException e) {
                LOG.debugf("Cannot yet take the lock again: %s", e.getMessage());
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE);
            }
        }
        return Optional.empty();
    }

    private Optional<AdvisoryLock> retake() {
        AdvisoryLock taken = AdvisoryLock.acquire(database, self);
        boolean alive = false;
        try {
            alive = !database.query(row -> row.getString(1), "SELECT id FROM owners WHERE id = ? AND NOT dead", self)
                    .isEmpty();
        } finally {
            if (!alive) {
                taken.close();
            }
        }
        if (alive) {
            LOG.warn("Connected to the job database again");
            return Optional.of(taken);
        }
        if (!left) {
            takenForDead.run();
        }
        return Optional.empty();
    }
}
