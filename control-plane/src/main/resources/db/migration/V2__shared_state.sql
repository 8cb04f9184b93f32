-- What services need in order to share a database and storage, but no disk.

-- Used only on PostgreSQL, where a service is alive while it holds the advisory lock for its id.
CREATE TABLE owners (
    id      TEXT PRIMARY KEY,
    -- How other services reach it, once it listens.
    address TEXT,
    -- Set for good before its jobs are settled.
    dead    BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE artifacts (
    hash TEXT PRIMARY KEY,
    -- No earlier than its last use.
    used BIGINT NOT NULL
);

CREATE INDEX artifacts_by_use ON artifacts (used);

CREATE TABLE learned_memory (
    stage   TEXT PRIMARY KEY,
    memory  BIGINT NOT NULL,
    learned BIGINT NOT NULL
);

CREATE INDEX learned_memory_by_age ON learned_memory (learned);

CREATE TABLE scaling_decisions (
    recorded BIGINT NOT NULL,
    document TEXT NOT NULL
);

CREATE INDEX scaling_decisions_by_age ON scaling_decisions (recorded);

CREATE TABLE cluster_samples (
    recorded BIGINT NOT NULL,
    document TEXT NOT NULL
);

CREATE INDEX cluster_samples_by_age ON cluster_samples (recorded);
