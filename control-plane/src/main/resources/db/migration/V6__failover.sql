DROP TABLE owners;

-- Which replica leads. It has one row on PostgreSQL, and none on SQLite.
CREATE TABLE lease (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    -- Unique, so that a lock on the row's key holds back a new term but not a beat.
    term    BIGINT NOT NULL UNIQUE,
    -- Both are null once it has been released.
    owner   TEXT,
    address TEXT,
    beat    BIGINT NOT NULL
);

-- How often a new leader has taken the job over.
ALTER TABLE jobs ADD COLUMN resumptions INTEGER NOT NULL DEFAULT 0;
-- The most stages that it had finished at a takeover, and how many takeovers in a row have found no more.
ALTER TABLE jobs ADD COLUMN finished_stages INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN stalls INTEGER NOT NULL DEFAULT 0;
-- Set when a cancel is acknowledged before the job has ended.
ALTER TABLE jobs ADD COLUMN cancelled BOOLEAN NOT NULL DEFAULT FALSE;

-- The names under which jobs were submitted. Of two submissions that race for a turn, the primary key stops one.
CREATE TABLE job_keys (
    tenant TEXT NOT NULL,
    name   TEXT NOT NULL,
    -- Goes up each time that the work is run again.
    turn   INTEGER NOT NULL,
    -- Of the request, for a key that a user chose.
    digest TEXT,
    job    TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    PRIMARY KEY (tenant, name, turn)
);

CREATE INDEX job_keys_by_job ON job_keys (job);
