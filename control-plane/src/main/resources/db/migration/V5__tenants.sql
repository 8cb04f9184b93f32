ALTER TABLE jobs ADD COLUMN tenant TEXT NOT NULL DEFAULT 'default';
CREATE INDEX jobs_by_tenant ON jobs (tenant, submitted, id);

DROP TABLE sessions;
CREATE TABLE sessions (
    tenant  TEXT NOT NULL,
    id      TEXT NOT NULL,
    -- The service through which it was last renewed.
    owner   TEXT NOT NULL,
    expires BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
);

DROP TABLE artifacts;
CREATE TABLE artifacts (
    tenant TEXT NOT NULL,
    hash   TEXT NOT NULL,
    -- No earlier than its last use.
    used   BIGINT NOT NULL,
    PRIMARY KEY (tenant, hash)
);

CREATE INDEX artifacts_by_use ON artifacts (used);

DROP TABLE learned_memory;
CREATE TABLE learned_memory (
    tenant  TEXT NOT NULL,
    stage   TEXT NOT NULL,
    memory  BIGINT NOT NULL,
    learned BIGINT NOT NULL,
    PRIMARY KEY (tenant, stage)
);

CREATE INDEX learned_memory_by_age ON learned_memory (learned);
