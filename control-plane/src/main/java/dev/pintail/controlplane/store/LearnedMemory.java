package dev.pintail.controlplane.store;

import dev.pintail.protocol.type.DataSize;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Optional;

/**
 * The memory that the tasks of a stage turned out to need, for its tenant's next run of the same plan. An entry expires, since
 * the data may shrink. Each method is one statement, which blocks.
 */
public final class LearnedMemory {
    private static final Duration LIFETIME = Duration.ofDays(30);

    private final Database database;
    private final InstantSource clock;

    public LearnedMemory(Database database, InstantSource clock) {
        this.database = database;
        this.clock = clock;
    }

    public Optional<DataSize> find(String tenant, String stageFingerprint) {
        return database
                .query(
                        row -> new DataSize(row.getLong(1)),
                        "SELECT memory FROM learned_memory WHERE tenant = ? AND stage = ? AND learned > ?",
                        tenant,
                        stageFingerprint,
                        clock.instant().minus(LIFETIME))
                .stream()
                .findFirst();
    }

    /** Replaces what was known of the stage, and starts its lifetime again. */
    public void remember(String tenant, String stageFingerprint, DataSize memory) {
        database.update(
                "INSERT INTO learned_memory (tenant, stage, memory, learned) VALUES (?, ?, ?, ?) ON CONFLICT (tenant, stage) DO UPDATE SET memory = excluded.memory, learned = excluded.learned",
                tenant,
                stageFingerprint,
                memory.bytes(),
                clock.instant());
    }

    /** Deletes the entries that were learned before a time, and those that have expired. */
    public void forgetLearnedBefore(Instant time) {
        database.update(
                "DELETE FROM learned_memory WHERE learned < ? OR learned <= ?",
                time,
                clock.instant().minus(LIFETIME));
    }
}
