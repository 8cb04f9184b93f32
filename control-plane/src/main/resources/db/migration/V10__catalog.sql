CREATE TABLE catalog_schemas (
    tenant   TEXT NOT NULL,
    name     TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (tenant, name)
);

CREATE TABLE catalog_entries (
    tenant      TEXT NOT NULL,
    schema_name TEXT NOT NULL,
    -- A name is unique among the relations of its schema, or among the functions.
    family      TEXT NOT NULL,
    name        TEXT NOT NULL,
    kind        TEXT NOT NULL,
    document    TEXT NOT NULL,
    PRIMARY KEY (tenant, schema_name, family, name)
);
