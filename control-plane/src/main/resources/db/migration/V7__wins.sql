-- The tasks that unfinished jobs have finished, a batch to a row, for the next leader to go on from.
CREATE TABLE wins (
    job     TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    entries TEXT NOT NULL
);

CREATE INDEX wins_by_job ON wins (job);
