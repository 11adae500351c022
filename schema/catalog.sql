-- What the catalog records about itself. Each family replaces only its own rows. The catalog's own
-- views are recorded like a family's, under the name 'catalog'. The columns of the first three
-- tables are part of the file's format; a catalog made by ludex 1.0 lacks the other two.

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
    family      TEXT NOT NULL REFERENCES catalog_family_rows,
    position    INTEGER NOT NULL,
    kind        TEXT NOT NULL CHECK (kind IN ('table', 'index', 'view')),
    name        TEXT NOT NULL PRIMARY KEY,
    description TEXT NOT NULL
);

CREATE TABLE catalog_column_rows (
    family      TEXT NOT NULL REFERENCES catalog_family_rows,
    view_name   TEXT NOT NULL REFERENCES catalog_object_rows,
    position    INTEGER NOT NULL,
    column_name TEXT NOT NULL,
    description TEXT NOT NULL,
    PRIMARY KEY (view_name, column_name)
);

-- The target may be a view of a family that is not in the file.
CREATE TABLE catalog_link_rows (
    family        TEXT NOT NULL REFERENCES catalog_family_rows,
    position      INTEGER NOT NULL,
    view_name     TEXT NOT NULL,
    column_name   TEXT NOT NULL,
    target_view   TEXT NOT NULL,
    target_column TEXT NOT NULL,
    PRIMARY KEY (view_name, column_name, target_view),
    FOREIGN KEY (view_name, column_name) REFERENCES catalog_column_rows
);

-- How many rows each family's views have, for as long as the family has this digest.
CREATE TABLE catalog_count_rows (
    family    TEXT NOT NULL REFERENCES catalog_family_rows,
    view_name TEXT NOT NULL PRIMARY KEY REFERENCES catalog_object_rows,
    digest    TEXT NOT NULL,
    row_count INTEGER NOT NULL CHECK (row_count >= 0)
);
