-- What the catalog records about itself. These tables are part of the file's format: they are made
-- once, and each family replaces only its own rows. The catalog's own views are recorded like a
-- family's, under the name 'catalog'.

CREATE TABLE catalog_family_rows (
    family          TEXT PRIMARY KEY,
    position        INTEGER NOT NULL,
    options         TEXT NOT NULL,
    version         INTEGER NOT NULL,
    digest          TEXT NOT NULL,
    definition      TEXT,
    completeness    TEXT,
    checked_against TEXT,
    seal            TEXT -- the digest of sql/internal/sealed_rows.sql
) WITHOUT ROWID;

CREATE TABLE catalog_object_rows (
    family      TEXT NOT NULL,
    position    INTEGER NOT NULL,
    kind        TEXT NOT NULL, -- table, index or view
    name        TEXT NOT NULL,
    description TEXT NOT NULL
);

CREATE TABLE catalog_column_rows (
    family      TEXT NOT NULL,
    view_name   TEXT NOT NULL,
    position    INTEGER NOT NULL,
    column_name TEXT NOT NULL,
    description TEXT NOT NULL
);
