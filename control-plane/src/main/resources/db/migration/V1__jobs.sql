-- SQLite and PostgreSQL both run this text. Times are microseconds since 1970, and documents are JSON.
CREATE TABLE jobs (
    id             TEXT PRIMARY KEY,
    owner          TEXT NOT NULL,
    -- The program that submitted the job.
    parent         TEXT,
    -- The session that the job's kept rows end with.
    session        TEXT,
    submitted      BIGINT NOT NULL,
    ended          BIGINT,
    status         TEXT NOT NULL,
    -- What it takes to finish or undo the job's output, until one or the other has been done.
    pending_output TEXT,
    -- Both are null unless the job has a result on disk.
    result_files   TEXT,
    result_expires BIGINT,
    -- Last, because they can be large and SQLite reads a row from the front.
    log            TEXT NOT NULL,
    request        TEXT NOT NULL
);

CREATE INDEX jobs_by_age ON jobs (submitted, id);
CREATE INDEX unsettled_jobs ON jobs (owner) WHERE ended IS NULL OR pending_output IS NOT NULL;
CREATE INDEX held_results ON jobs (result_expires) WHERE result_expires IS NOT NULL;
CREATE INDEX jobs_by_parent ON jobs (parent, submitted, id) WHERE parent IS NOT NULL;
CREATE INDEX kept_results ON jobs (session) WHERE result_expires IS NOT NULL;

CREATE TABLE sessions (
    id      TEXT PRIMARY KEY,
    -- The service through which it was last renewed.
    owner   TEXT NOT NULL,
    expires BIGINT NOT NULL
);
