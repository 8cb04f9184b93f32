-- SQLite and PostgreSQL both run this text. Times are microseconds since 1970, and documents are JSON.
CREATE TABLE jobs (
    id             TEXT PRIMARY KEY,
    owner          TEXT NOT NULL,
    submitted      BIGINT NOT NULL,
    ended          BIGINT,
    status         TEXT NOT NULL,
    log            TEXT NOT NULL,
    -- What it takes to finish or undo the job's output, until one or the other has been done.
    pending_output TEXT,
    -- Both are null unless the job has a result on disk.
    result_files   TEXT,
    result_expires BIGINT,
    -- Last, because it can be large and SQLite reads a row from the front.
    request        TEXT NOT NULL
);

CREATE INDEX jobs_by_age ON jobs (submitted, id);
CREATE INDEX unsettled_jobs ON jobs (owner) WHERE ended IS NULL OR pending_output IS NOT NULL;
CREATE INDEX held_results ON jobs (result_expires) WHERE result_expires IS NOT NULL;
