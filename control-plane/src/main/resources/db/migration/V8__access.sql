CREATE TABLE api_keys (
    id      TEXT PRIMARY KEY,
    -- The SHA-256 of the whole key.
    hash    TEXT NOT NULL UNIQUE,
    name    TEXT NOT NULL,
    tenant  TEXT NOT NULL,
    role    TEXT NOT NULL,
    creator TEXT NOT NULL,
    created BIGINT NOT NULL,
    expires BIGINT,
    revoked BIGINT
);

-- Sign-ins and tickets.
CREATE TABLE passes (
    hash     TEXT PRIMARY KEY,
    holder   TEXT NOT NULL,
    issued   BIGINT NOT NULL,
    expires  BIGINT NOT NULL,
    -- The credential that it was made with.
    document TEXT NOT NULL
);

CREATE INDEX passes_by_expiry ON passes (expires);
CREATE INDEX passes_by_holder ON passes (holder, issued);

CREATE TABLE audit (
    number   BIGINT PRIMARY KEY,
    recorded BIGINT NOT NULL,
    actor    TEXT NOT NULL,
    action   TEXT NOT NULL,
    subject  TEXT NOT NULL
);

CREATE TABLE daily_usage (
    -- Days since 1970, in UTC.
    day              BIGINT NOT NULL,
    tenant           TEXT NOT NULL,
    jobs             BIGINT NOT NULL,
    core_seconds     DOUBLE PRECISION NOT NULL,
    gigabyte_seconds DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (day, tenant)
);
