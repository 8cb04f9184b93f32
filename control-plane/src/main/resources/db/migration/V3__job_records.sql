-- One row for each job, apart from the row that lists read.
CREATE TABLE job_records (
    job    TEXT PRIMARY KEY REFERENCES jobs ON DELETE CASCADE,
    -- Null until the job has ended.
    state  TEXT,
    -- What a search looks in, in lower case.
    words  TEXT NOT NULL,
    -- Null until it is first saved. Last, because it can be large and SQLite reads a row from the front.
    detail TEXT
);

-- The two databases share no way to read JSON. A quote in users' text is escaped, so these patterns cannot match there.
INSERT INTO job_records (job, state, words)
SELECT id,
       CASE
           WHEN status LIKE '%"state":"SUCCEEDED"%' THEN 'SUCCEEDED'
           WHEN status LIKE '%"state":"FAILED"%' THEN 'FAILED'
           WHEN status LIKE '%"state":"CANCELLED"%' THEN 'CANCELLED'
       END,
       lower(id || ' ' || substr(request, 1, 4000))
FROM jobs;

-- Sizes are in bytes, and task_time is in microseconds.
CREATE TABLE attempts (
    job        TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    stage      INTEGER NOT NULL,
    task       INTEGER NOT NULL,
    attempt    INTEGER NOT NULL,
    executor   TEXT NOT NULL,
    -- Which of the executor's lanes in the job's timeline it is in.
    slot       INTEGER NOT NULL,
    cores      INTEGER NOT NULL,
    granted    BIGINT NOT NULL,
    started    BIGINT NOT NULL,
    ended      BIGINT,
    produced   BIGINT NOT NULL,
    task_time  BIGINT NOT NULL,
    fetched    BIGINT NOT NULL,
    shuffled   BIGINT NOT NULL,
    flown      BIGINT NOT NULL,
    spilled    BIGINT NOT NULL,
    peak       BIGINT NOT NULL,
    failure    TEXT,
    activities TEXT,
    PRIMARY KEY (job, stage, task, attempt)
);
