package dev.pintail.controlplane.store;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.common.hash.Hashing;
import com.google.common.hash.HashingInputStream;
import com.google.common.io.ByteStreams;
import dev.pintail.controlplane.home.Depot;
import dev.pintail.controlplane.home.Home;
import dev.pintail.protocol.code.Artifact;
import dev.pintail.protocol.error.ErrorCode;
import dev.pintail.protocol.error.PintailException;
import dev.pintail.protocol.type.DataSize;
import dev.pintail.storage.Location;
import dev.pintail.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;

/**
 * Uploaded code and rows, each in a file of its tenant's part of the depot that is named by its hash and never changes. The time of its last
 * use is in the database, where the lock on its row keeps a use and a deletion apart.
 */
public final class Artifacts {
    public static final DataSize LARGEST = DataSize.ofMebibytes(1024);

    /** The fraction of the lifetime within which uses count as one, so that most write nothing. */
    private static final int SLACK_DIVISOR = 200;

    /** How long a file that was seen is taken to be there still. Each job names its whole class path again. */
    private static final Duration TRUST = Duration.ofMinutes(1);

    /** Of one tenant. Each waits on the service's disk until its hash is checked, so others are held back. */
    private static final int UPLOADS_AT_ONCE = 4;

    private final Map<String, Semaphore> uploadsByTenant = new ConcurrentHashMap<>();
    private final Cache<Location, Instant> trustedUntil =
            CacheBuilder.newBuilder().maximumSize(10_000).build();

    private final Database database;
    private final Home home;
    private final Depot depot;
    private final Storage storage;
    private final Limits limits;
    private final InstantSource clock;

    /** Takes the home, in which uploads wait until they have been checked. */
    public Artifacts(Database database, Home home, Depot depot, Storage storage, Limits limits, InstantSource clock) {
        this.database = database;
        this.home = home;
        this.depot = depot;
        this.storage = storage;
        this.limits = limits;
        this.clock = clock;
    }

    /** Where an artifact is, if it has been uploaded. */
    public Location file(String tenant, Artifact artifact) {
        return depot.of(tenant).artifacts().child(artifact.hash());
    }

    /** Says whether the artifact is here, and counts this as a use. */
    public boolean use(String tenant, Artifact artifact) {
        Instant now = clock.instant();
        Instant trusted = trustedUntil.getIfPresent(file(tenant, artifact));
        if (trusted != null && now.isBefore(trusted)) {
            return true;
        }
        markUsed(tenant, artifact);
        boolean present = storage.find(file(tenant, artifact)).isPresent();
        if (present) {
            trustedUntil.put(file(tenant, artifact), now.plus(Comparators.min(TRUST, slack())));
        }
        return present;
    }

    /**
     * Stores the content, which appears whole or not at all.
     *
     * @throws PintailException if it is too large, or does not have the artifact's hash
     */
    public void put(String tenant, Artifact artifact, InputStream content) throws IOException {
        Semaphore places = uploadsByTenant.computeIfAbsent(tenant, _ -> new Semaphore(UPLOADS_AT_ONCE, true));
        places.acquireUninterruptibly();
        try {
            store(tenant, artifact, content);
        } finally {
            places.release();
        }
    }

    private void store(String tenant, Artifact artifact, InputStream content) throws IOException {
        Path draft = home.newUpload();
        try {
            String hash = write(content, draft);
            if (!hash.equals(artifact.hash())) {
                throw new PintailException(
                        ErrorCode.INVALID_REQUEST, "The content's SHA-256 is " + hash + ", not " + artifact.hash());
            }
            markUsed(tenant, artifact);
            storage.createFolder(depot.of(tenant).artifacts());
            // A second copy would be another version of the file, and fail the tasks that are reading the first.
            storage.uploadIfAbsent(draft, file(tenant, artifact));
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Deletes the artifacts that have expired, and abandoned uploads. Being needed counts as a use. */
    public void deleteExpired(Predicate<Upload> needed) throws IOException {
        Instant time = clock.instant().minus(limits.lifetime());
        home.deleteUploadsOlderThan(time);
        for (Upload upload : database.query(
                row -> new Upload(row.getString(1), new Artifact(row.getString(2))),
                "SELECT tenant, hash FROM artifacts WHERE used < ?",
                time)) {
            if (needed.test(upload)) {
                markUsed(upload.tenant(), upload.artifact());
            } else {
                database.updateAlongWith(
                        () -> storage.delete(file(upload.tenant(), upload.artifact())),
                        "DELETE FROM artifacts WHERE tenant = ? AND hash = ? AND used < ?",
                        upload.tenant(),
                        upload.artifact().hash(),
                        time);
            }
        }
    }

    /** Returns the content's hash. */
    private String write(InputStream content, Path file) throws IOException {
        HashingInputStream hashed = new HashingInputStream(
                Hashing.sha256(), ByteStreams.limit(content, limits.largest().bytes() + 1));
        try (OutputStream draft = Files.newOutputStream(file)) {
            if (hashed.transferTo(draft) > limits.largest().bytes()) {
                throw new PintailException(ErrorCode.LIMIT_EXCEEDED, "An artifact may be at most " + limits.largest());
            }
        }
        return hashed.hash().toString();
    }

    /** Leaves the time of use at least the slack ahead, which covers the uses that are taken on trust. */
    private void markUsed(String tenant, Artifact artifact) {
        Instant covered = clock.instant().plus(slack());
        database.update(
                "INSERT INTO artifacts (tenant, hash, used) VALUES (?, ?, ?) ON CONFLICT (tenant, hash) DO UPDATE SET used = excluded.used WHERE artifacts.used < ?",
                tenant,
                artifact.hash(),
                covered.plus(slack()),
                covered);
    }

    private Duration slack() {
        return limits.lifetime().dividedBy(SLACK_DIVISOR);
    }

    /** An artifact as one tenant has it. The same content in another tenant is another upload. */
    public record Upload(String tenant, Artifact artifact) {}

    /** How large an artifact may be, and how long it stays after its last use. */
    public record Limits(DataSize largest, Duration lifetime) {}
}
