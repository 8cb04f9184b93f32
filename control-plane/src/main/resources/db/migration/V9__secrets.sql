CREATE TABLE secrets (
    tenant  TEXT NOT NULL,
    name    TEXT NOT NULL,
    -- Encrypted with a key that is not in the database.
    sealed  TEXT NOT NULL,
    updated BIGINT NOT NULL,
    PRIMARY KEY (tenant, name)
);
